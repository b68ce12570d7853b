"""Both hubs' real clients, against loopback servers that answer as their source expects."""

import hashlib
import json
import socket
import threading
import traceback
from base64 import b64encode
from dataclasses import dataclass, field
from functools import partial
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from huggingface_hub import constants, hf_api
from kagglesdk import kaggle_env
from safetensors.numpy import save

from curriculum.problems import Refusal
from tests.trainer.storage_emulator import serving
from trainer.sources import DEFAULT_BASE, download_bytes, fetch_description, fetch_weights

HANDLE = "google/gemma-3/transformers/gemma-3-1b-it"
KAGGLE = f"kaggle:{HANDLE}"
TOKEN = "rahasia-0123456789"
COMMIT = "a" * 40

WEIGHTS = save({"w": np.ones(100, np.float32)})
DESCRIPTION = {
    "config.json": b'{"model_type": "gemma3_text"}',
    "tokenizer.json": b'{"model": {}}',
    "tokenizer_config.json": b'{"bos_token": "<bos>"}',
    "generation_config.json": b'{"top_k": 64}',
    "README.md": b"---\nlicense: gemma\n---\n",
    "LICENSE": b"Terms",
}
SINGLE = {"model.safetensors": WEIGHTS}
SHARDS = {f"model-0000{n}-of-00002.safetensors": save({f"w{n}": np.ones(n)}) for n in (1, 2)}
INDEX = json.dumps({"weight_map": dict(zip(("w1", "w2"), SHARDS, strict=True))}).encode()
SHARDED = SHARDS | {"model.safetensors.index.json": INDEX}
UNWANTED = {"pytorch_model.bin": b"pickle", "onnx/model.safetensors": b"other"}

either_hub = pytest.mark.parametrize("base", [DEFAULT_BASE, KAGGLE])


@dataclass
class Hubs:
    files: dict = field(default_factory=lambda: DESCRIPTION | SINGLE | UNWANTED)
    status: int | None = None
    """The answer to every request, where set."""
    awake: threading.Event = field(default_factory=threading.Event)
    requests: list = field(default_factory=list)


class Handler(BaseHTTPRequestHandler):
    """As on the real hubs, anyone may list a gated model's files, but not read them."""

    def __init__(self, hubs, *arguments):
        self.hubs = hubs
        super().__init__(*arguments)

    def answer(self):
        self.hubs.requests.append(self.path)
        self.hubs.awake.wait()
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = urlsplit(self.path).path
        if self.hubs.status:
            message = f"bad credentials {self.headers['Authorization']}"
            self.send(self.hubs.status, {"code": self.hubs.status, "message": message})
        elif path.startswith("/signed/"):
            self.send_file(path.removeprefix("/signed/"))
        elif self.command == "POST":
            self.kaggle(path.removeprefix("/v1/models.ModelApiService/"), json.loads(body))
        else:
            self.hugging_face(path)

    do_GET = do_HEAD = do_POST = answer

    def hugging_face(self, path):
        files = self.hubs.files
        if DEFAULT_BASE not in path:
            self.send(401, {}, {"X-Error-Code": "RepoNotFound"})
        elif "/tree/" in path:
            entry = {"type": "file", "oid": COMMIT}
            self.send(200, [entry | {"path": name, "size": len(files[name])} for name in files])
        elif path.startswith("/api/models/"):
            siblings = [{"rfilename": name} for name in files]
            self.send(200, {"id": DEFAULT_BASE, "sha": COMMIT, "siblings": siblings})
        elif self.signed_in():
            self.send_file(path.split("/", 5)[5])
        else:
            self.send(401, {}, {"X-Error-Code": "GatedRepo"})

    def kaggle(self, call, request):
        if request["instanceSlug"] != "gemma-3-1b-it":
            self.send(404, {"code": 404, "message": "Not found"})
        elif call == "GetModelInstance":
            self.send(200, {"versionNumber": 3})
        elif call == "ListModelInstanceVersionFiles":
            start = int(request.get("pageToken", 0))
            files = [{"name": name, "size": len(data)} for name, data in self.hubs.files.items()]
            more = str(start + 4) if files[start + 4 :] else ""
            self.send(200, {"files": files[start : start + 4], "nextPageToken": more})
        elif self.signed_in():
            self.send(302, b"", {"Location": f"/signed/{request['path']}"})
        else:
            self.send(403, {"code": 403, "message": "User has not consented to terms of use"})

    def signed_in(self):
        older_key = b64encode(f"guru:{TOKEN}".encode()).decode()
        return self.headers["Authorization"] in (f"Bearer {TOKEN}", f"Basic {older_key}")

    def send_file(self, name):
        data = self.hubs.files[name]
        md5 = hashlib.md5(data)
        tags = {"ETag": md5.hexdigest(), "x-goog-hash": f"md5={b64encode(md5.digest()).decode()}"}
        self.send(200, data, tags | {"X-Repo-Commit": COMMIT})

    def send(self, status, body, headers=()):
        self.send_response(status)
        if not isinstance(body, bytes):
            body = json.dumps(body).encode()
            self.send_header("Content-Type", "application/json")
        for name, value in dict(headers, **{"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hubs(tmp_path, monkeypatch):
    """A user with no token and empty caches, whose hubs are both on loopback."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("KAGGLEHUB_CACHE", str(tmp_path / "kaggle-cache"))
    monkeypatch.setenv("KAGGLE_CONFIG_DIR", str(tmp_path))
    for name in ("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "KAGGLE_API_TOKEN", "KAGGLE_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf-cache"))
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "token"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    # kagglehub's own compares the call stack with every loaded module, on each request.
    monkeypatch.setattr("kagglehub.clients.get_user_agent", lambda: "kagglehub")
    state = Hubs()
    state.awake.set()
    with serving(partial(Handler, state)) as address:
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setitem(kaggle_env._env_to_endpoint, kaggle_env.KaggleEnv.PROD, address)
        monkeypatch.setattr(socket, "getaddrinfo", partial(loopback_only, socket.getaddrinfo))
        yield state
        state.awake.set()


def loopback_only(look_up, host, *rest, **options):
    assert host == "127.0.0.1"
    return look_up(host, *rest, **options)


@pytest.fixture
def tokens(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setenv("KAGGLE_API_TOKEN", TOKEN)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def folder_of(files, name="model"):
    folder = Path(name)
    folder.mkdir(parents=True)
    for file, data in files.items():
        (folder / file).write_bytes(data)
    return folder


def refusal(base, fetch=fetch_description):
    with pytest.raises(Refusal) as caught:
        fetch(base)
    return str(caught.value)


@pytest.mark.parametrize(
    "base", [DEFAULT_BASE, f"hf:{DEFAULT_BASE}", KAGGLE, HANDLE, f"{KAGGLE}/2"]
)
def test_the_description_comes_without_the_weights(tokens, base):
    assert contents(fetch_description(base)) == DESCRIPTION


@either_hub
@pytest.mark.parametrize(("weights", "counted"), [(SINGLE, SINGLE), (SHARDED, SHARDS)])
def test_the_weights_come_with_nothing_unwanted(hubs, tokens, base, weights, counted):
    hubs.files = DESCRIPTION | weights | UNWANTED
    assert download_bytes(base) == sum(map(len, counted.values()))
    assert contents(fetch_weights(base)) == DESCRIPTION | weights
    assert download_bytes(base) == 0


def test_kaggle_takes_its_older_kind_of_key(monkeypatch):
    monkeypatch.setenv("KAGGLE_USERNAME", "guru")
    monkeypatch.setenv("KAGGLE_KEY", TOKEN)
    assert contents(fetch_weights(KAGGLE)) == DESCRIPTION | SINGLE


@either_hub
@pytest.mark.parametrize("status", [None, 403])
def test_without_access_it_says_how_to_get_it_on_both_hubs(hubs, base, status):
    hubs.status = status
    message = refusal(base)
    assert "gives no access" in message and "No token was found" in message
    assert f"huggingface.co/{DEFAULT_BASE}" in message and "HF_TOKEN=" in message
    assert f"kaggle.com/models/{HANDLE}" in message and "KAGGLE_API_TOKEN=" in message


@either_hub
def test_a_cached_description_is_no_proof_of_access(tokens, monkeypatch, base):
    fetch_description(base)
    monkeypatch.setenv("HF_TOKEN", "expired-token")
    monkeypatch.setenv("KAGGLE_API_TOKEN", "expired-token")
    assert "The token was not enough" in refusal(base)


def test_a_teacher_with_only_a_kaggle_token_is_told_the_base_to_use(hubs, monkeypatch):
    monkeypatch.setenv("KAGGLE_API_TOKEN", TOKEN)
    advice = f"You have a Kaggle token, and the same model is there: make finetune BASE={KAGGLE}"
    assert advice in refusal(DEFAULT_BASE)
    assert not any("ModelApiService" in path for path in hubs.requests)


@pytest.mark.parametrize("base", ["google/gema-3", f"{KAGGLE}x"])
def test_an_unknown_model_is_not_replaced_by_another(tokens, base):
    message = refusal(base)
    assert "mistyped" in message
    assert f"BASE={DEFAULT_BASE}" not in message and "BASE=kaggle" not in message


@either_hub
def test_a_token_that_the_server_repeats_is_hidden(hubs, tokens, base, capfd):
    hubs.status = 400
    with pytest.raises(Refusal, match="could not be downloaded") as caught:
        fetch_description(base)
    assert TOKEN not in "".join([*traceback.format_exception(caught.value), *capfd.readouterr()])


@either_hub
def test_a_silent_network_is_given_up_on(hubs, monkeypatch, base):
    monkeypatch.setattr("trainer.sources._PATIENCE_SECONDS", 0.05)
    hubs.awake.clear()
    assert "Check the network" in refusal(base)


def unplug(monkeypatch):
    def fail(*_, **__):
        raise socket.gaierror("Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", fail)


@either_hub
def test_with_no_network_it_says_so(monkeypatch, base):
    unplug(monkeypatch)
    message = refusal(base)
    assert "Check the network" in message
    assert "HF_TOKEN=" in message and "KAGGLE_API_TOKEN=" in message


@either_hub
@pytest.mark.parametrize("has_card", [True, False])
def test_a_cached_model_works_offline(tokens, monkeypatch, base, has_card):
    folder = fetch_weights(base)
    if not has_card:
        (folder / "README.md").unlink()
    unplug(monkeypatch)
    assert fetch_description(base) == fetch_weights(base) == folder


@either_hub
def test_a_cache_without_the_card_gets_it(tokens, base):
    (fetch_weights(base) / "README.md").unlink()
    assert contents(fetch_description(base)) == DESCRIPTION | SINGLE


@either_hub
def test_a_model_in_another_format_is_refused(hubs, tokens, base):
    hubs.files = DESCRIPTION | UNWANTED
    assert "has no model.safetensors" in refusal(base)


@pytest.mark.parametrize("weights", [SINGLE, SHARDED])
def test_a_folder_is_used_as_it_is(hubs, weights):
    folder = folder_of(DESCRIPTION | weights, DEFAULT_BASE)
    assert fetch_description(DEFAULT_BASE) == fetch_weights(DEFAULT_BASE) == folder
    assert fetch_weights(f"~/{DEFAULT_BASE}") == folder.absolute()
    assert download_bytes(DEFAULT_BASE) == 0
    assert hubs.requests == []


@pytest.mark.parametrize(
    "base",
    ["gemma", "./gemma", "../x/gemma", "/no/gemma", "~/gemma", "models/gema", "a/b/c", "a/b/c/d"],
)
def test_a_mistyped_folder_is_not_sent_to_a_hub(hubs, base):
    Path("models").mkdir()
    assert f"There is no folder {base}." in refusal(base)
    assert hubs.requests == []


@pytest.mark.parametrize(
    "base",
    [
        "",
        "google/gemma.",
        "gs://sekolah/gemma",
        "kaggle:google/gemma-3",
        "kaggle:google/gemma-3/flax/1b",
    ],
)
def test_what_is_no_base_is_told_the_three_forms(hubs, base):
    assert "A base is a folder" in refusal(base)
    assert hubs.requests == []


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (SINGLE, "has no config.json and no tokenizer.json"),
        (DESCRIPTION, "has no model.safetensors"),
        (DESCRIPTION | {"model.safetensors": WEIGHTS[:-1]}, "model.safetensors is cut off"),
        (DESCRIPTION | dict(list(SHARDED.items())[1:]), "00001-of-00002.safetensors is missing"),
        (DESCRIPTION | SHARDS | {"model.safetensors.index.json": b"{"}, "index.json is damaged"),
        (DESCRIPTION | SHARDS, "index.json is missing"),
    ],
)
def test_an_incomplete_folder_names_the_file(files, fault):
    assert fault in refusal(str(folder_of(files)))


def test_a_file_is_not_a_base():
    assert "is a file" in refusal(str(folder_of(SINGLE) / "model.safetensors"))
