"""What the teacher signs while loading a drive: a model, the week's chapters, a withdrawal."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.packs.archive import archive_bytes, parse_archive
from curriculum.packs.building import next_version
from curriculum.packs.manifest import Kind, Release, digest_of
from curriculum.packs.teacher import Teacher
from curriculum.problems import Refusal, UnusableFile
from curriculum.prompts.measured import Status
from curriculum.text.language import Text
from tutor_app.engine.model_file import accept_model_file
from tutor_app.store.bundle import MODEL_FILE, MODEL_ID, Bundle, bundle_of
from tutor_app.store.chapters import chapter_named
from tutor_app.store.copying import Stage, measure, unmetered
from tutor_app.store.rating import RATING_FILE, rating_of
from tutor_app.sync.loading import Stock

_FAT32_LIMIT = (4 << 30) - 1
_NOTICE = "NOTICE.txt"
_TERMS = re.compile(
    r"[^.]*(licen[cs]e|notice|copying|policy|terms)[^/]*?(?<!\.gguf)(?<!\.partial)", re.IGNORECASE
)
_LARGEST_TERMS = 5 << 20

_TOO_LARGE = Text(
    "berkas ini melebihi batas FAT32, yaitu 4 GB. Ekspor model yang lebih kecil, misalnya Q4_0.",
    "this file is over FAT32's limit of 4 GB. Export a smaller model, such as Q4_0.",
)
_NO_NOTICE = Text(
    "Peringatan: tidak ada NOTICE.txt di samping model ini, padahal lisensi model dasarnya harus "
    "ikut dibagikan. Pakai tutor.gguf yang masih ada di folder hasil pelatihannya.",
    "Warning: there is no NOTICE.txt beside this model, and its base model's licence must travel "
    "with it. Use the tutor.gguf in its run's folder.",
)
_NO_GEMMA_TERMS = Text(
    "Peringatan: penerima model ini harus mendapat salinan Gemma Terms of Use. Simpan halaman "
    "gemma.ai/resources/terms sebagai TERMS.pdf di samping model, lalu ulangi perintah ini.",
    "Warning: whoever gets this model must get a copy of the Gemma Terms of Use. Save "
    "gemma.ai/resources/terms as TERMS.pdf beside the model, and run this again.",
)
_UNMEASURED = Text(
    "Peringatan: model ini belum punya rapor, jadi semua jawabannya ditampilkan sebagai tebakan.",
    "Warning: this model has no report card, so every answer of its own is shown as a guess.",
)
_UNRATED = Text(
    "Petunjuk model ini belum dinilai, jadi hanya tampil jika diminta. Nilailah di pandu guru.",
    "This model's hints are not rated, so it waits until a student asks. Rate them in pandu guru.",
)


def issue_model(
    path: Path, teacher: Teacher, stock: Stock, version: int | None, stage: Stage
) -> tuple[Bundle, list[Text]]:
    """With its notice, licences and rating, and any warnings. The same files keep a version."""
    is_measured = accept_model_file(path).status is Status.MEASURED
    if (size := path.stat().st_size) > _FAT32_LIMIT:
        raise UnusableFile(path, _TOO_LARGE)
    terms = _terms_beside(path)
    rating = rating_of(path)
    rated = {RATING_FILE: path.with_name(RATING_FILE)} if rating.model else {}
    files = {name: file.resolve() for name, file in (terms | rated | {MODEL_FILE: path}).items()}
    meter = stage(Text("Menandatangani model", "Signing the model"), size)
    members = {
        n: measure(file, meter if n == MODEL_FILE else unmetered) for n, file in files.items()
    }
    contents = digest_of(members)
    known = teacher.models.get(contents)
    if known is None or version not in (None, known):
        known = next_version(stock.last_version(teacher, Kind.MODEL, MODEL_ID), version)
    teacher.models[contents] = known
    release = Release(
        kind=Kind.MODEL,
        id=MODEL_ID,
        version=known,
        signer=teacher.signer,
        title=MODEL_FILE,
        licence=_NOTICE if _NOTICE in terms else "unspecified",
    )
    warnings = [*_missing_terms(terms), *([] if is_measured else [_UNMEASURED])]
    warnings += [_UNRATED] if is_measured and not (rating.record or rating.leads) else []
    return Bundle(teacher.sign(release, members), files, path), warnings


def issue_week(
    names: Sequence[str], items: Iterable[Item], teacher: Teacher, stock: Stock
) -> Bundle:
    """Each teacher has a week."""
    known = list(map(Chapter.of, items))
    chapters = [chapter_named(name, known) for name in filter(None, names)]
    id_ = teacher.signer.fingerprint
    return _empty(teacher, stock, Kind.WEEK, id_, tuple(dict.fromkeys(chapters)))


def end_week(id_: str, teacher: Teacher, stock: Stock) -> Bundle:
    """An empty week in another signer's place, which a laptop asks about as any replacement."""
    return _empty(teacher, stock, Kind.WEEK, id_, ())


def issue_withdrawal(id_: str, teacher: Teacher, stock: Stock) -> Bundle:
    if not stock.last_version(teacher, Kind.PACK, id_):
        raise Refusal(
            Text(
                f"Kunci di komputer ini belum pernah menandatangani paket {id_}. Periksa id-nya.",
                f"This computer's key has never signed a pack {id_}. Check its id.",
            )
        )
    return _empty(teacher, stock, Kind.PACK, id_, ())


def _empty(
    teacher: Teacher, stock: Stock, kind: Kind, id_: str, chapters: tuple[Chapter, ...]
) -> Bundle:
    version = next_version(stock.last_version(teacher, kind, id_), None)
    release = Release(kind=kind, id=id_, version=version, signer=teacher.signer, chapters=chapters)
    return bundle_of(parse_archive(archive_bytes(teacher.sign(release, {}), {}), Path(id_)))


def _terms_beside(model: Path) -> dict[str, Path]:
    """Only those of a run's folder. Elsewhere, a file named licence may be anybody's."""
    if not model.with_name(_NOTICE).is_file():
        return {}
    found = {}
    for path in sorted(model.parent.iterdir()):
        if _TERMS.fullmatch(path.name) and path.is_file() and path.stat().st_size < _LARGEST_TERMS:
            name = re.sub(r"[^A-Za-z0-9.]+", "_", path.name)[-60:].strip(".")
            found[name.casefold()] = name, path
    return dict(found.values())


def _missing_terms(terms: dict[str, Path]) -> list[Text]:
    if _NOTICE not in terms:
        return [_NO_NOTICE]
    has_copy = any(re.search("terms|licen[cs]e", name, re.IGNORECASE) for name in terms)
    is_gemma = b"Gemma Terms of Use" in terms[_NOTICE].read_bytes()
    return [_NO_GEMMA_TERMS] if is_gemma and not has_copy else []
