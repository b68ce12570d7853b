"""What the commands that use a large model's server share: the notice, and the progress."""

from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.cli.console import confirmed, warn

if TYPE_CHECKING:
    from tutor_app.authoring.assistant.protocol import Assistant
    from tutor_app.store.copying import Meter

SERVER = Text(
    "Server yang cocok dengan API OpenAI, misalnya http://127.0.0.1:8080/v1.",
    "An OpenAI-compatible server, such as http://127.0.0.1:8080/v1.",
)
NAME = Text("Nama model besar itu.", "The large model's name.")
_YES = Text("Kirim ke komputer lain tanpa bertanya.", "Send to another computer without asking.")
_NO_NAME = Text(
    "Sebutkan model di server itu dengan --name.", "Name the server's model with --name."
)
_NOT_SENT = Text(
    "Tidak ada yang dikirim. Jika setuju, tambahkan --yes.",
    "Nothing was sent. To agree, add --yes.",
)

Yes = Annotated[bool, typer.Option("--yes", help=str(_YES))]


def connect(url: str, name: str, what: Text, *, yes: bool) -> "Assistant":
    from tutor_app.authoring.assistant.server import Address, open_server
    from tutor_app.authoring.assistant.wording import notice

    if not name.strip():
        raise Refusal(_NO_NAME)
    server = open_server(address := Address.parse(url), name)
    warn([notice(what, address)])
    if not (address.is_local or yes or confirmed(Text("Kirim?", "Send it?"))):
        raise Refusal(_NOT_SENT)
    return server


def counting(name: Text, size: int) -> "Meter":
    """A line for each request, since one may take minutes and a run is often logged."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if amount:
            warn([f"[{done}/{size}] {name}"])

    return advance
