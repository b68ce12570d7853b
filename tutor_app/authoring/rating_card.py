"""What a rating means for a teacher, and its place at the head of the model's report card."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from html import escape
from pathlib import Path

from curriculum.storage.files import save
from curriculum.text.language import Text
from tutor_app.store.rating import HINTS_RATED, Rating

REPORT_JSON, REPORT_HTML = "report.json", "report.html"
_HEAD = re.compile(r'(?<=<section id="rating">).*?(?=</section>)', re.DOTALL)

_UNRATED = Text(
    "Petunjuk model ini belum dinilai, jadi belum diketahui apakah ia membantu siswa.",
    "This model's hints have not been rated, so nobody knows whether it helps students.",
)
_RATE_IT = Text(
    'Nilailah petunjuknya: buka pandu guru, lalu pilih "Nilai petunjuk model AI".',
    'Rate its hints: open pandu guru, and choose "Rate the AI model\'s hints".',
)
_USE_IT = Text(
    "Pakailah model ini: salin ke flashdisk bersama paket soal.",
    "Use this model: load it on a drive with the packs.",
)
_LEAVE_IT = Text(
    "Bagikan paket soal tanpa model ini. Petunjuk dan materi tertulis tetap bisa dipakai.",
    "Ship the packs without this model. The written hints and notes work by themselves.",
)
_TOO_FEW = Text(
    f"Diperlukan {HINTS_RATED} soal yang belum pernah dilihat model. Ujilah dengan soal Anda "
    "sendiri: pandu-train evaluate --data BERKAS.",
    f"It takes {HINTS_RATED} questions that the model never saw. Test it on questions of your own: "
    "pandu-train evaluate --data FILE.",
)
_PLACES = {
    True: Text(
        "Di laptop siswa, petunjuk model ini didahulukan",
        "On the laptops, this model's hint leads",
    ),
    False: Text(
        "Di laptop siswa, petunjuk model ini hanya tampil jika diminta",
        "On the laptops, this model's hint is shown only on request",
    ),
}


def headline(rating: Rating) -> Text:
    hints, cues, labellers = rating.hints, rating.cues, ", ".join(rating.labelled_by)
    if not hints.total:
        return _UNRATED
    rater = Text(f"dinilai model {labellers}", f"model-labelled, by {labellers}")
    rater = rater if labellers else Text("dinilai guru", "rated by the teacher")
    return Text(
        f"Dari {hints.total} petunjuk model ini, {hints.helps} membantu dan {hints.misleads} "
        f"menyesatkan, sedangkan petunjuk tertulis membantu {cues.helps} kali ({rater.id}).",
        f"Of {hints.total} hints by this model, {hints.helps} helped and {hints.misleads} misled, "
        f"where the written cue helped {cues.helps} times ({rater.en}).",
    )


def next_step(rating: Rating) -> Text:
    if rating.earns_the_lead:
        return _USE_IT
    if rating.hints.total < HINTS_RATED:
        return _TOO_FEW if rating.hints.total else _RATE_IT
    if subjects := ", ".join(rating.weak_subjects):
        return Text(
            f"Tambahkan soal berpetunjuk untuk {subjects}, lalu latih lagi.",
            f"Add questions with hints for {subjects}, and train again.",
        )
    return _LEAVE_IT


def place(rating: Rating) -> Text:
    why = Text(", atas keputusan guru.", ", by the teacher's decision.")
    text, why = _PLACES[rating.leads], Text(".", ".") if rating.overruled is None else why
    return Text(text.id + why.id, text.en + why.en)


def update_card(rating: Rating, model: Path) -> None:
    """Only this part changes, since the trainer that wrote the rest is not on every computer.

    A teacher may have fetched the model without its card, or with one that is too old for a rating.
    """
    first, *rest = (escape(str(say(rating))) for say in (headline, next_step, place))
    head = f"<p><b>{first}</b></p><p>{' '.join(rest)}</p>"
    page, data = model.with_name(REPORT_HTML), model.with_name(REPORT_JSON)
    with suppress(OSError, ValueError):
        save(_HEAD.sub(lambda _: head, page.read_text(encoding="utf-8"), count=1).encode(), page)
    with suppress(OSError, ValueError, TypeError):
        counts = {name: value for name, value in asdict(rating).items() if name != "model"}
        record = json.loads(data.read_bytes()) | {"rating": counts | {"leads": rating.leads}}
        save(json.dumps(record, indent=1).encode(), data)
