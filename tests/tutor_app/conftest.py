import pytest

from tests.tutor_app.tiny_model import write_tiny_model


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The path of a GGUF with random weights. Copy it before changing it."""
    return write_tiny_model(tmp_path_factory.mktemp("model") / "tiny.gguf")


@pytest.fixture
def decoded(monkeypatch):
    """Every batch that llama.cpp is given."""
    # Not at the top: the kit runs some of these tests without choosing a build of llama.cpp.
    from tutor_app.engine.context import Context

    batches, decode = [], Context._decode

    def watched(self, tokens, *, scored):
        batches.append(list(tokens))
        decode(self, tokens, scored=scored)

    monkeypatch.setattr(Context, "_decode", watched)
    return batches


@pytest.fixture(autouse=True)
def no_drives(monkeypatch):
    """No test notices a drive that is plugged into this computer."""
    monkeypatch.setenv("PANDU_DRIVES", "")
