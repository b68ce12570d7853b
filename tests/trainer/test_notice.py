import pytest

from trainer.notice import write_notice

PRESCRIBED = (
    "Gemma is provided under and subject to the Gemma Terms of Use found at "
    "gemma.ai/resources/terms"
)


@pytest.fixture
def description(tmp_path):
    folder = tmp_path / "bu-guru/base"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def notice(tmp_path, description):
    def write(base="someone/model", model_type="llama", trimmed=False):
        run = tmp_path / "run"
        write_notice(
            run, base=base, model_type=model_type, description=description, trimmed=trimmed
        )
        return (run / "NOTICE.txt").read_text(encoding="utf-8")

    return write


def test_gemma_gets_what_its_terms_ask_for(notice):
    text = notice("google/gemma-3-1b-it", "gemma3_text")
    assert text.splitlines()[0] == PRESCRIBED
    assert "gemma.ai/resources/prohibited-use" in text
    assert "This model was modified. Its base model is google/gemma-3-1b-it." in text


@pytest.mark.parametrize(
    ("fields", "stated"),
    [
        ("license: apache-2.0", "apache-2.0"),
        ("license:\r\n- mit\r\n- cc-by-4.0", "mit and cc-by-4.0"),
        (
            "license: other\nlicense_name: research\nlicense_link: LICENSE",
            "other, research, LICENSE",
        ),
    ],
)
def test_another_model_gets_what_its_card_says(notice, description, fields, stated):
    (description / "README.md").write_text(f"---\n{fields}\n---\nlicense: not this\n")
    text = notice()
    assert f"gives its licence as: {stated}\n" in text
    assert "modified" in text and "Gemma" not in text


@pytest.mark.parametrize("card", [None, "license: mit", "---\nlicense:\n---", "---\n[\n---"])
def test_an_unstated_licence_is_not_guessed(notice, description, card):
    if card:
        (description / "README.md").write_text(card)
    assert "state no licence" in notice()


def test_licence_files_are_copied_and_nothing_else(notice, description, tmp_path):
    for name in ("LICENSE", "USE_POLICY.md", "notice.txt", "config.json", ".env", "license.py"):
        (description / name).write_text(name)
    assert "BASE_notice.txt" in notice()
    copies = {path.name: path.read_text() for path in (tmp_path / "run").iterdir()}
    del copies["NOTICE.txt"]
    assert copies == {
        "LICENSE": "LICENSE",
        "USE_POLICY.md": "USE_POLICY.md",
        "BASE_notice.txt": "notice.txt",
    }


def test_wordfreq_is_credited_only_where_it_was_used(notice):
    assert "wordfreq" in notice(trimmed=True) and "CC BY-SA 4.0" in notice(trimmed=True)
    assert "wordfreq" not in notice(trimmed=False)


@pytest.mark.parametrize("base", ["{home}/bu-guru/base", "bu-guru/base", "~/bu-guru/base/"])
def test_no_local_path_is_given_away(notice, tmp_path, monkeypatch, base):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    text = notice(base.format(home=tmp_path))
    assert 'a folder named "base"' in text and "bu-guru" not in text
