"""`pandu pack draft`."""

from pathlib import Path
from typing import Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT, Refusal, UnusableFile
from curriculum.text.language import Text
from tutor_app.cli.commands.check import Sources
from tutor_app.cli.commands.servers import NAME, SERVER, Yes, connect, counting
from tutor_app.cli.commands.workbooks import Force
from tutor_app.cli.console import resumable, say, warn

SUMMARY = Text(
    "Minta model besar menulis atau melengkapi soal.",
    "Have a large model write or complete questions.",
)
_OUT = Text("Berkas hasil: .xlsx atau .jsonl.", "The result: an .xlsx or .jsonl file.")
_PER_NOTE = Text("Banyak soal baru dari tiap materi.", "How many new questions for each note.")
_ONLY = Text(
    "Hanya bab ini: mapel/kelas/bab. Boleh diulang.", "Only subject/class/chapter. Repeats."
)
_PROPOSE = Text("Usulkan kunci untuk soal tanpa kunci.", "Propose keys for questions with none.")
_SKIP = Text("Lewati permintaan yang masih menunggu balasan.", "Give up on unanswered requests.")
_FILING = Text("Jika berkasnya tidak menyebutnya.", "Where the file does not give one.")
_KEYLESS = Text(
    "Ada soal tanpa kunci. Tambahkan --propose-keys agar model mengusulkan kuncinya.",
    "Some questions have no key. Add --propose-keys to have the model propose them.",
)
_AGAIN = Text("Sesudah itu, ulangi perintah yang sama.", "Then repeat the same command.")


def draft(
    sources: Sources,
    out: Annotated[Path, typer.Option(metavar="FILE", help=str(_OUT))],
    server: Annotated[str | None, typer.Option(metavar="URL", help=str(SERVER))] = None,
    name: Annotated[str, typer.Option(help=str(NAME))] = "",
    per_note: Annotated[int, typer.Option(min=0, max=4, help=str(_PER_NOTE))] = 2,
    only: Annotated[list[str] | None, typer.Option(metavar="T/C/N", help=str(_ONLY))] = None,
    propose_keys: Annotated[bool, typer.Option("--propose-keys", help=str(_PROPOSE))] = False,
    skip: Annotated[bool, typer.Option("--skip", help=str(_SKIP))] = False,
    topic: Annotated[str, typer.Option("--topic", help=str(_FILING))] = "",
    grade: Annotated[str, typer.Option("--class", help=str(_FILING))] = "",
    chapter: Annotated[str, typer.Option("--chapter", help=str(_FILING))] = "",
    yes: Yes = False,
    force: Force = False,
) -> None:
    from curriculum.items.chapter import Chapter
    from tutor_app.authoring.assistant import wording
    from tutor_app.authoring.assistant.folder import Folder, folder_for
    from tutor_app.authoring.assistant.material import Material
    from tutor_app.authoring.assistant.orders import orders_for
    from tutor_app.authoring.assistant.paste import paste_for
    from tutor_app.authoring.assistant.pipeline import draft
    from tutor_app.authoring.assistant.result import write_result
    from tutor_app.store.chapters import chapter_named
    from tutor_app.store.copying import unstaged

    _check_result(out, sources, force=force)
    material = Material.read(sources, Chapter(topic, grade, chapter))
    if only:
        material = material.only({chapter_named(one, material.chapters) for one in only})
    warn(problem.text for problem in material.problems)
    if material.keyless and not propose_keys:
        warn([_KEYLESS])
    if not (orders := orders_for(material, per_note, propose_keys=propose_keys)):
        raise Refusal(wording.NOTHING_TO_DO)

    folder, what = Folder(folder_for(out), skipping=skip), wording.contents(orders)
    assistant = (
        connect(server, name, what, yes=yes) if server else paste_for(orders, folder.path, name)
    )
    with resumable():
        outcome = draft(material, orders, assistant, folder, counting if server else unstaged)
    if outcome.waiting:
        say(
            wording.notice(what, None),
            "",
            str(folder.path),
            *wording.waiting_lines(outcome),
            _AGAIN,
        )
        return
    write_result(outcome.result, out)
    warn(problem.text for problem in wording.failures(outcome))
    say(wording.summary(outcome, out), *wording.counts(outcome), wording.UNREVIEWED)
    if outcome.dropped or outcome.passed_over or outcome.result.keyless or material.left_out:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


def _check_result(out: Path, sources: list[str], *, force: bool) -> None:
    """An earlier result may hold hours of the teacher's review."""
    if out.suffix.lower() not in (".xlsx", ".jsonl") or out.is_dir():
        cause = Text("beri nama berakhiran .xlsx atau .jsonl.", "name an .xlsx or .jsonl file.")
    elif any(Path(source).resolve() == out.resolve() for source in sources):
        cause = Text(
            "ini berkas sumbernya. Pilih nama lain.", "this is a source. Name another file."
        )
    elif out.exists() and not force:
        cause = Text(
            "hasilnya sudah ada. Pilih nama lain, atau timpa dengan --force.",
            "the result exists. Choose another name, or overwrite it with --force.",
        )
    else:
        return
    raise UnusableFile(out, cause)
