"""What the commands that are given a model share: a run's archive stands for the GGUF in it."""

from pathlib import Path


def gguf_of(named: Path | None) -> Path | None:
    """The callback of a parameter that names a model."""
    if named is None:
        return None
    from tutor_app.store.model_archive import unpacked

    return unpacked(named)
