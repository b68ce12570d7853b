import os
from types import SimpleNamespace

import pytest

from tests.trainer.tiny_base import write_tiny_base


@pytest.fixture(scope="session")
def gemma(tmp_path_factory):
    """A tiny Gemma 3 checkpoint."""
    return write_tiny_base(tmp_path_factory.mktemp("gemma"), "gemma3_text")


@pytest.fixture(scope="session", autouse=True)
def quick_compiles(request):
    """A tiny model's time is nearly all compiling. Real models keep the optimizer."""
    if request.config.option.markexpr == "not real":
        import jax

        os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"
        jax.config.update("jax_disable_most_optimizations", True)


@pytest.fixture(scope="session", autouse=True)
def one_thread(request):
    """On a tiny model, llama.cpp's threads only wait for each other, and for other tests' cores."""
    with pytest.MonkeyPatch.context() as patch:
        if request.config.option.markexpr == "not real":
            patch.setattr(
                "tutor_app.engine.context.psutil", SimpleNamespace(cpu_count=lambda **_: 1)
            )
        yield
