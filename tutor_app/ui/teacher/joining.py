"""Asking whether the teacher's questions join the starter's chapter of the same number."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from curriculum.packs.manifest import LONGEST_LABEL
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.authoring.own_chapters import Clash
from tutor_app.store.chapters import full_name
from tutor_app.ui.views import Blank, Choice, Form, Menu, View, Way

_HEADING = Text("Pisah atau gabung?", "Apart or joined?")
_LEAD = Text(
    "Pandu sudah punya bab bawaan dengan nomor yang sama.",
    "Pandu's starter already has a chapter with the same number.",
)
_APART = Text(
    "Siswa mendapat bab tersendiri, dan kuisnya hanya berisi soal Bapak/Ibu:",
    "Students get a chapter of its own, whose quiz has only your questions:",
)
_JOINED = Text(
    "Soal Bapak/Ibu bercampur dengan soal buatan model AI, juga di dalam kuis:",
    "Your questions mix with those that an AI model wrote, in the quiz too:",
)
_MOVES = Text(
    "Jika babnya pindah, siswa perlu mengulang kuis bab itu. Jawaban lama tetap ada.",
    "If the chapter moves, students must take its quiz again. Their answers are kept.",
)

type Then = Callable[[Sequence[Clash]], View]


def apart_or_joined(asked: Sequence[Clash], then: Then) -> Menu:
    apart, joined = ([clash.choosing(joins=joins) for clash in asked] for joins in (False, True))

    def preview(about: Text, clashes: Sequence[Clash]) -> str:
        names = (f"- {full_name(clash.destination)}" for clash in clashes)
        moves = any(old.is_settled and old != new for old, new in zip(asked, clashes, strict=True))
        return "\n".join([str(about), *names, f"\n{_MOVES}" * moves])

    def choice(title: Text, about: Text, clashes: Sequence[Clash], way: Then = then) -> Choice:
        return Choice(title, partial(way, clashes), preview=preview(about, clashes))

    titled = Text("Beri judul sendiri, dan pisahkan…", "Give it my own title, apart…")
    choices = [
        choice(Text("Pisahkan dari bab bawaan", "Keep it apart from the starter's"), _APART, apart),
        choice(titled, _APART, apart, partial(_titling, then, [])),
        choice(Text("Gabungkan ke bab bawaan", "Join the starter's chapter"), _JOINED, joined),
    ]
    return Menu(_HEADING, _LEAD, choices, passing=True)


def _titling(then: Then, titled: Sequence[Clash], left: Sequence[Clash]) -> View:
    if not left:
        return then(titled)

    def submit(typed: str) -> Way:
        if not (title := one_line(typed)):
            raise Refusal(Text("Tulis judulnya dahulu.", "Write the title first."))
        return partial(_titling, then, [*titled, replace(left[0], title=title)], left[1:])

    name = full_name(left[0].chapter)
    lead = Text(f"Bab bawaan: {name}", f"The starter's: {name}")
    blank = Blank(Text("Judul bab Bapak/Ibu", "Your chapter's title"), LONGEST_LABEL, left[0].title)
    return Form(_HEADING, lead, [blank], submit)
