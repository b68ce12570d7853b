"""Picking a model file, to draft hints with or to send to the laptops."""

from collections.abc import Callable
from pathlib import Path

from curriculum.text.language import Text
from tutor_app.engine.model_file import accept_model_file
from tutor_app.store.model_archive import SUFFIX, unpacked
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state
from tutor_app.ui.teacher.picker import Picker
from tutor_app.ui.views import Menu, View


def which_model(heading: Text, then: Callable[[Path], View]) -> Menu:
    def picked(path: Path) -> View:
        accept_model_file(path := unpacked(path))
        with changing_menu_state() as menu_state:
            menu_state.model = str(path)
        return then(path)

    question = Text(
        "Pilih berkas model, biasanya tutor.gguf atau tutor.zip.",
        "Choose the model: tutor.gguf or tutor.zip.",
    )
    return Picker(
        heading, question, picked, [".gguf", SUFFIX], [Path(load_menu_state().model)]
    ).places()
