"""`pandu` and `pandu ask`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import printable
from tutor_app.cli.commands.models import gguf_of
from tutor_app.cli.commands.packs import AsJson

_MODEL_HELP = Text(
    "Berkas model. Bawaan: model dari flashdisk, atau tutor.gguf di folder data.",
    "The model file. Default: the one from a drive, or tutor.gguf in the data folder.",
)
_NO_PACKS_HELP = Text("Langsung tanya model, tanpa mencari di paket.", "Ask only the model.")
_PLAIN_HELP = Text(
    "Tampilkan baris demi baris, untuk pembaca layar dan pipa.",
    "Go line by line, for screen readers and pipes.",
)
_CHAPTER_HELP = Text(
    "Mulai di bab ini, misalnya matematika/7/3.", "Start at this chapter, such as matematika/7/3."
)
ModelOption = Annotated[
    Path | None,
    typer.Option(
        "--model", metavar="GGUF", help=str(_MODEL_HELP), readable=False, callback=gguf_of
    ),
]

_NO_QUESTION = Text(
    'Soalnya kosong. Contoh: echo "Berapa 7 x 8?" | pandu ask',
    'The question is empty. For example: echo "What is 7 x 8?" | pandu ask',
)
_TYPE_NOW = Text(
    "Ketik soalnya, lalu tekan Ctrl+D di baris baru (Windows: Ctrl+Z, Enter).",
    "Type the question, then press Ctrl+D on a new line (Windows: Ctrl+Z, Enter).",
)


def tutor(
    context: typer.Context,
    model: ModelOption = None,
    plain: Annotated[bool, typer.Option("--plain", help=str(_PLAIN_HELP))] = False,
    chapter: Annotated[str, typer.Option("--chapter", help=str(_CHAPTER_HELP))] = "",
) -> None:
    context.obj = model
    if context.invoked_subcommand is None:
        from tutor_app.cli.starting import open_tutor

        raise typer.Exit(open_tutor(model, plain=plain, chapter=chapter))


def ask(
    context: typer.Context,
    model: ModelOption = None,
    no_packs: Annotated[bool, typer.Option("--no-packs", help=str(_NO_PACKS_HELP))] = False,
    as_json: AsJson = False,
) -> None:
    from tutor_app.cli.single_answer import answer_once
    from tutor_app.store.models import choose_model

    model = choose_model(model or context.obj)
    answer = answer_once(_read_question(), model, use_packs=not no_packs)
    print(json.dumps(answer.record()) if as_json else printable(answer.readable()))


def _read_question() -> str:
    from curriculum.text.decoding import decode

    if sys.stdin.isatty():
        print(_TYPE_NOW, file=sys.stderr)
    question = printable(decode(sys.stdin.buffer.read()))
    if not question.strip():
        raise Refusal(_NO_QUESTION)
    return question
