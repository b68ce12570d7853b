import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from curriculum.text.language import choose_language
from tutor_app.engine.process import THREAD_WAITING

# Before JAX starts: eight simulated devices, and no accelerator library that could ask a cloud.
os.environ.setdefault("JAX_PLATFORMS", "cpu")
os.environ["JAX_NUM_CPU_DEVICES"] = "8"
os.environ["JAX_DEFAULT_MATMUL_PRECISION"] = "highest"
os.environ["TPU_SKIP_MDS_QUERY"] = "1"
os.environ["TRANSFORMERS_VERBOSITY"] = "error"
# Before llama.cpp loads, or its threads would spin on the core that another test needs.
os.environ.update(THREAD_WAITING)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data, and each starts in the default language."""
    monkeypatch.setenv("PANDU_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PANDU_LANG", raising=False)
    choose_language(english=None)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """Outside test material, which is not part of the project."""
    folder = Path(os.environ.get("PANDU_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip(f"no outside test material at {folder}; set PANDU_SHARED")
    return folder.resolve()


def pytest_make_parametrize_id(val, argname):
    """Bytes stay out of test names: an archive holds the time, and workers must agree on names."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_finish():
    """What is imported by now lasts to the end, and the collector would walk it at every turn."""
    gc.freeze()
    gc.set_threshold(50_000)
