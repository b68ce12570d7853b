"""Finding the client for a model server, which only the `server` extra makes usable."""

from dataclasses import dataclass
from importlib import import_module
from ipaddress import ip_address
from typing import Self, cast
from urllib.parse import urlsplit

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.authoring.assistant.protocol import Assistant

KEY_VARIABLE = "PANDU_SERVER_KEY"
_NO_CLIENT = Text(
    'Instalasi ini tidak dapat menghubungi server. Pasang dengan `pip install ".[server]"` di '
    "folder kode Pandu. Tanpa --server, `pandu pack draft` bekerja dengan salin dan tempel.",
    'This install cannot reach a server. Run `pip install ".[server]"` in a clone of Pandu. '
    "Without --server, `pandu pack draft` works by copy and paste.",
)
# It does not repeat the address, which may hold a key.
_BAD_ADDRESS = Text(
    "Tulis --server seperti http://127.0.0.1:8080/v1, tanpa kata sandi atau tanda tanya. Kunci "
    f"API ditaruh di variabel lingkungan {KEY_VARIABLE}.",
    "Write --server like http://127.0.0.1:8080/v1, with no password or question mark. An API key "
    f"goes in the environment variable {KEY_VARIABLE}.",
)


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    host: str

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            parts = urlsplit(text.strip())
            is_plain = not (parts.query or "@" in parts.netloc or parts.port == 0)
        except ValueError:
            raise Refusal(_BAD_ADDRESS) from None
        if not (is_plain and parts.scheme in ("http", "https") and parts.hostname):
            raise Refusal(_BAD_ADDRESS)
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return cls(f"{parts.scheme}://{parts.netloc}{path}", parts.hostname)

    @property
    def is_local(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def open_server(address: Address, name: str) -> Assistant:
    """Sends nothing yet. The import is by name, since the student's install has no such client."""
    try:
        client = import_module("trainer.server")
    except ModuleNotFoundError:
        raise Refusal(_NO_CLIENT) from None
    return cast(Assistant, client.Server(address, name))
