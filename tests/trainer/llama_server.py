"""conda-forge's llama-server, on loopback: a llama.cpp that Pandu did not build."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest

from benchmarks.bases import TOOLS


def installed():
    program = TOOLS / "llama.cpp" / "bin" / "llama-server"
    if not program.exists():
        if not shutil.which("micromamba"):
            pytest.skip("micromamba is needed to install conda-forge's llama.cpp")
        prefix = f"--prefix={program.parents[1]}"
        subprocess.run(
            ["micromamba", "create", "-qy", prefix, "-c", "conda-forge", "llama.cpp"], check=True
        )
    return program


@contextmanager
def serving(program, model, *options):
    """Gives the server's address, once it has loaded the model."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    place = "--host", "127.0.0.1", "--port", str(port), "--offline"
    with subprocess.Popen([program, "-m", model, *place, *options]) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            with httpx.Client(transport=httpx.HTTPTransport(retries=8)) as client:
                while client.get(f"{url}/health").status_code != 200:
                    time.sleep(0.2)
            yield url
        finally:
            server.terminate()
