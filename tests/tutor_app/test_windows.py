"""What a real Windows does and Wine does not: it blocks programs, and pastes by a key."""

import pytest

from curriculum.problems import Refusal
from tests.tutor_app.cli.running import run
from tests.tutor_app.driving import choose, press, tutor, wait_for
from tutor_app import app_control
from tutor_app.kit import installing
from tutor_app.store.models import ModelProcess


@pytest.fixture
def blocked_llama(tmp_path, monkeypatch):
    """llama-cpp-python wraps the system's error like this."""
    error = "Failed to load shared library 'llama.dll': [WinError 4551] Kebijakan telah memblokir"
    (folder := tmp_path / "blocked").mkdir()
    (folder / "llama_cpp.py").write_text(f"raise RuntimeError({error!r})")
    monkeypatch.setenv("PYTHONPATH", str(folder))


def test_a_blocked_llama_cpp_is_not_blamed_on_memory(blocked_llama, tiny_model):
    with ModelProcess(tiny_model) as engine, pytest.raises(Refusal) as refused:
        engine.load()
    assert refused.value.message == app_control.MODEL_BLOCKED and not engine.alive


def test_the_doctor_names_smart_app_control(capsys, monkeypatch, blocked_llama, tiny_model):
    monkeypatch.setattr(app_control, "is_on", lambda: True)
    out = run(capsys, "doctor", "--model", tiny_model).out
    assert "5. Smart App Control: menyala" in out
    assert "MASALAH: Smart App Control di Windows memblokir model" in out


@pytest.mark.parametrize("is_on", [True, False])
def test_a_library_that_fails_to_load_is_blocked_only_if_the_control_is_on(monkeypatch, is_on):
    def refuse(_):
        raise ImportError("DLL load failed while importing etree: Kebijakan telah memblokir")

    monkeypatch.setattr(app_control, "is_on", lambda: is_on)
    monkeypatch.setattr(installing, "import_module", refuse)
    with pytest.raises(Refusal) as refused:
        installing._try_out()
    assert (refused.value.message == app_control.APP_BLOCKED) == is_on


async def test_ctrl_v_pastes_the_systems_clipboard(monkeypatch):
    monkeypatch.setattr("tutor_app.ui.screens.navigation._PASTES_BY_KEY", True)
    monkeypatch.setattr("pyperclip.paste", lambda: "Apa itu gaya?\r\na. tarikan\x1b")
    async with tutor() as pilot:
        await choose(pilot, "Tanya soalmu sendiri")
        await wait_for(pilot, "Ketik atau tempel soalmu")
        await press(pilot, "ctrl+v")
        await wait_for(pilot, "a. tarikan")
        assert pilot.app.focused.text == "Apa itu gaya?\na. tarikan\ufffd"
