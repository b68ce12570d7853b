"""The model that this laptop uses, and the check that it is still what the teacher signed."""

from pathlib import Path

from curriculum.prompts.measured import Measured
from curriculum.storage.home import home
from tutor_app.engine.model_file import accept_model_file
from tutor_app.engine.process import EngineProcess
from tutor_app.store.contents import check_if_held, held_model


class ModelProcess(EngineProcess):
    """It refuses an installed model whose file has changed since it was signed."""

    def _accept_file(self) -> Measured:
        check_if_held(self._path)
        return super()._accept_file()


def choose_model(named: Path | None) -> Path | None:
    """The model that the user named, which must be sound, or else the laptop's own, if any."""
    if named is not None:
        accept_model_file(named)
        return named
    return own_model()


def own_model() -> Path | None:
    by_hand = home() / "tutor.gguf"
    return held_model() or (by_hand if by_hand.exists() else None)
