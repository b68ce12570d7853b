"""How the commands speak: lines, warnings, questions and the exit status."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import EXIT_INTERRUPTED, EXIT_ITEMS_LEFT_OUT
from curriculum.text.language import Text
from curriculum.text.terminal import printable

if TYPE_CHECKING:
    from curriculum.packs.teacher import Teacher
    from tutor_app.store.plan import Question

_TRUST = Text("Percayai pengirim baru tanpa bertanya.", "Trust a new signer without asking.")
_REPLACE = Text(
    "Izinkan mengganti paket atau model milik pengirim lain.",
    "Allow another signer's pack or model to be replaced.",
)
_INTERRUPTED = Text(
    "Dihentikan. Yang sudah selesai tersimpan: ulangi perintah yang sama untuk melanjutkan.",
    "Stopped. What is done is saved: repeat the same command to go on.",
)
_TO_CLOSE = Text("Tekan Enter untuk menutup.", "Press Enter to close.")
Trust = Annotated[bool, typer.Option("--trust", help=str(_TRUST))]
Replace = Annotated[bool, typer.Option("--replace", help=str(_REPLACE))]


def say(*lines: Text | str) -> None:
    for line in lines:
        print(printable(str(line)), flush=True)


def warn(lines: Iterable[Text | str]) -> None:
    for line in lines:
        print(printable(str(line)), file=sys.stderr)


def finish(problems: Sequence[Text], *last_words: Text) -> None:
    warn(problems)
    say(*last_words)
    if problems:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        warn([_INTERRUPTED])
        raise typer.Exit(EXIT_INTERRUPTED) from None


def agreed(questions: Iterable["Question"], *, trust: bool, replace: bool) -> set["Question"]:
    """With nobody at the keyboard, the answer is no."""
    answers, refused = set(), set()
    for question in questions:
        given = replace if question.replacing else trust
        if question.signer not in refused and (given or confirmed(question.text)):
            answers.add(question)
        elif not question.replacing:
            refused.add(question.signer)
    return answers


def introduce_key(teacher: "Teacher") -> None:
    say(
        Text(
            f"Kunci tanda tangan baru dibuat: {teacher.signer}. Beri nama dengan "
            '`pandu key name "Guru IPA"`, lalu cadangkan dengan `pandu key backup kunci.json`.',
            f"A signing key has been made: {teacher.signer}. Name it with "
            '`pandu key name "Guru IPA"`, and back it up with `pandu key backup key.json`.',
        )
    )


def wait_for_enter(request: Text = _TO_CLOSE) -> None:
    """Before what has been said leaves the screen."""
    if _someone_is_typing():
        print(f"\n{request} ", end="", flush=True)
        sys.stdin.readline()


def confirmed(question: Text) -> bool:
    if not _someone_is_typing():
        return False
    print(printable(f"{question} {Text('[ya/tidak]', '[yes/no]')} "), end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "ya", "yes")


def _someone_is_typing() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())
