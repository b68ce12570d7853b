import base64
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from curriculum.items.bank import Bank, Entry
from curriculum.items.item import Item
from curriculum.packs.archive import read_archive
from curriculum.packs.building import build_pack
from curriculum.packs.teacher import Teacher, load_teacher, save_teacher
from curriculum.problems import Place
from tutor_app.library.index import Library
from tutor_app.store.packs import Supply
from tutor_app.ui.pictures import decode

TURN_RIGHT = 6
PLAIN = Item(stem="Berapa 2 + 2?", key="4")


def bank_of(*items):
    return Bank([Entry(item, Place("soal")) for item in items])


def pictured(data, kind="jpeg"):
    uri = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return Item(stem="Apa ini?", key="daun", images=(uri,))


@pytest.fixture(scope="module")
def photo():
    """From a phone held upright, which stores it on its side. Its top half is red."""
    picture, exif = Image.new("RGB", (4624, 3472), "blue"), Image.Exif()
    picture.paste("red", (0, 0, 2312, 3472))
    exif[0x0112] = TURN_RIGHT
    picture.save(data := BytesIO(), "JPEG", exif=exif)
    return data.getvalue()


def assert_small_and_upright(item):
    shown = decode(item.images[0])
    assert shown.size == (1733, 2308)
    (top_red, _, _), (_, _, bottom_blue) = shown.getpixel((1700, 9)), shown.getpixel((9, 2300))
    assert min(top_red, bottom_blue) > 240


def test_a_phones_photo_is_scaled_down_upright_under_the_same_id(photo, tmp_path):
    teacher, out, item = Teacher(), tmp_path / "a.pandu", pictured(photo)
    for _ in range(2):
        assert build_pack(bank_of(item), teacher, out, id_="a").corrected == 0
    [packed] = read_archive(out).items()
    assert packed.id == item.id
    assert_small_and_upright(packed)


def test_a_laptop_scales_the_photo_of_an_earlier_pack(photo):
    item = pictured(photo)
    assert_small_and_upright(Library(Supply(lambda: [item])).item(item.id))


def test_a_small_picture_is_untouched_and_a_cut_off_photo_is_named(photo, tmp_path):
    Image.new("RGB", (800, 600)).save(small := BytesIO(), "PNG")
    bank = bank_of(kept := pictured(small.getvalue(), "png"), pictured(photo[:5000]))
    build_pack(bank, Teacher(), tmp_path / "a.pandu", id_="a")
    assert read_archive(tmp_path / "a.pandu").items() == [kept]
    assert "damaged" in bank.problems[0].cause.en


def test_builds_at_once_lose_no_counter_and_share_no_version(tmp_path):
    save_teacher(Teacher())
    runs = [(load_teacher(), id_, tmp_path / f"{at}.pandu") for at, id_ in enumerate("aabbac")]
    with ThreadPoolExecutor(len(runs)) as pool:
        built = pool.map(lambda run: build_pack(bank_of(PLAIN), run[0], run[2], id_=run[1]), runs)
    assert len({(one.release.id, one.release.version) for one in built}) == len(runs)
    teacher = load_teacher()
    assert teacher.versions == {"pack/a": 3, "pack/b": 2, "pack/c": 1}
    assert set(teacher.lineages) == set("abc")


def test_saving_a_teacher_loaded_earlier_keeps_what_was_signed_since(tmp_path):
    save_teacher(earlier := Teacher())
    build_pack(bank_of(PLAIN), load_teacher(), tmp_path / "a.pandu", id_="a")
    save_teacher(earlier)
    assert load_teacher().versions == {"pack/a": 1}
