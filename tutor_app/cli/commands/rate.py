"""`pandu rate`."""

from pathlib import Path
from typing import Annotated

import typer

from curriculum.text.language import Text
from tutor_app.cli.commands.models import gguf_of
from tutor_app.cli.commands.servers import NAME, SERVER, Yes, connect, counting
from tutor_app.cli.console import finish, resumable

SUMMARY = Text(
    "Minta model besar menilai petunjuk model hasil latihan.",
    "Have a large model rate a tuned model's hints.",
)
_MODEL = Text(
    "tutor.zip, atau tutor.gguf di folder hasil pelatihan.",
    "A run's tutor.zip, or the tutor.gguf in its folder.",
)


def rate(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help=str(_MODEL), callback=gguf_of)],
    server: Annotated[str, typer.Option(metavar="URL", help=str(SERVER))],
    name: Annotated[str, typer.Option(help=str(NAME))],
    yes: Yes = False,
) -> None:
    from tutor_app.authoring.assistant.rater import rate_sheet
    from tutor_app.authoring.hint_sheet import Sheet
    from tutor_app.authoring.rating_card import headline, next_step, place
    from tutor_app.store.rating import rating_of

    sheet = Sheet.beside(model)
    if count := len(sheet.waiting):
        what = Text(
            f"{count} petunjuk, dengan soal dan kuncinya",
            f"hints ({count}), with their questions and keys",
        )
        with resumable():
            rate_sheet(sheet, connect(server, name, what, yes=yes), counting)
    if left := len(sheet.waiting):
        unrated = Text(
            f"{left} petunjuk tidak mendapat nilai yang terbaca. Ulangi perintah ini, atau nilai "
            "sisanya di `pandu guru`.",
            f"Hints with no readable verdict: {left}. Repeat this command, or rate the rest in "
            "`pandu guru`.",
        )
        finish([unrated])
    rating = rating_of(model)
    finish([], headline(rating), next_step(rating), place(rating))
