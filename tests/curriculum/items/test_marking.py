import pytest

from curriculum.items.item import Item
from curriculum.items.marking import is_right


def test_an_option_is_marked_by_its_index():
    item = Item(stem="?", options=("1", "0"), key=1)
    assert [is_right(item, response) for response in (0, 1, "1")] == [False, True, False]


def test_an_option_printed_twice_is_right_in_both_places():
    item = Item(stem="?", options=("sama", "lain", "sama"), key=0)
    assert [is_right(item, index) for index in (-1, 0, 1, 2, 3)] == [0, 1, 0, 1, 0]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("Ambon", "  ambon. "),
        ("Jawa Barat", "JAWA  BARAT"),
        ("0,5", "1/2"),
        ("0,5", "0.50"),
        ("2 1/2", "2,5"),
        ("Rp12.000", "12000"),
        ("−3", "-3"),
        ("3 m/s²", "3"),
        ("3 m/s²", "3m/s^2"),
        ("x + 2", "x+2"),
        ("Al-Qur’an", "al-qur'an"),
        ("isn't", "isn`t"),
        ("Al-Fātiḥah", "al-fatihah"),
        ("C₆H₁₂O₆", "c6h12o6"),
        ("CO2", "CO₂"),
        ("Ca²⁺", "Ca2+"),
        ("SO₄²⁻", "SO4^2-"),
        ("Cl⁻", "Cl-"),
        ("a³ − b³", "a^3-b^3"),
        ("2ⁿ", "2^n"),
        ("10⁻³", "10^(-3)"),
        ("3y²", "3y^2"),
        ("m/s²", "m/s2"),
        ("25 cm²", "25"),
        ("2,5 × 10⁸ m/s", "2.5x10^8"),
        ("4√2 cm", "4 akar 2"),
        ("√7", "sqrt(7)"),
        ("2π", "2 pi"),
        ("x ≤ 4", "x<=4"),
        ("1½", "1,5"),
        ("¾", "3 / 4"),
        ("45°", "45 derajat"),
        ("100 °C", "100 derajat celcius"),
        ("Rp7.500,-", "Rp7.500"),
        ("Rp. 7.500,00", "7500 rupiah"),
        ("7.500", "Rp 7.500,-"),
        ("konduktor / penghantar", "Penghantar"),
        ("konduktor/penghantar", "konduktor"),
        ("konduktor / penghantar", "konduktor/penghantar"),
        ("sel darah merah / eritrosit", "sel darah merah"),
        ("H₂O / air", "h2o"),
    ],
)
def test_spelling_does_not_make_a_short_answer_wrong(key, typed):
    assert is_right(Item(stem="?", key=key), typed)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("Ambon", "Ambonia"),
        ("Ambon", ""),
        ("3", "-3"),
        ("2 1/2", "21/2"),
        ("12.000", "12"),
        ("3 m", "3 km"),
        ("2x", "2"),
        ("2π", "2"),
        ("2 juta", "2"),
        ("50%", "50 kg"),
        ("Aa", "aa"),
        ("10²", "102"),
        ("2³", "2^4"),
        ("x²", "x"),
        ("x²", "2x"),
        ("x²ⁿ", "x^2n"),
        ("2x²", "2"),
        ("2ab", "2"),
        ("2x³", "2 × 3"),
        ("4√2", "4"),
        ("4√2 x", "4√2"),
        ("3 × 10³", "3000"),
        ("3 × 10³", "3"),
        ("H₂O", "H2O2"),
        ("Fe²⁺", "Fe3+"),
        ("Cl⁻", "Cl"),
        ("25 cm²", "25 cm3"),
        ("we’re", "were"),
        ("élève", "èlève"),
        ("(2, 3)", "(2.3)"),
        ("Rp7.500,-", "Rp750"),
        ("Rp7.500,-", "7,5"),
        ("km/jam", "km"),
        ("newton / meter", "newton"),
        ("putaran/menit", "putaran"),
        ("massa / volume", "massa"),
        ("jumlah penduduk / luas wilayah", "luas wilayah"),
        ("TCP/IP", "IP"),
        ("3 / 4", "3"),
        ("a / b", "a"),
        ("konduktor / penghantar", "konduktor / isolator"),
        ("1", "1/0"),
        ("1", "9" * 5000),
    ],
)
def test_a_different_short_answer_is_wrong(key, typed):
    assert not is_right(Item(stem="?", key=key), typed)
