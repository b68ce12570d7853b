"""A stand-in for a large model. It knows some planets, and sees nothing but a request's text."""

import json
from dataclasses import dataclass, field

from curriculum.items.note import Note
from curriculum.items.options import LETTERS, split_question
from tutor_app.authoring.assistant import instructions

FACTS = {
    "Merkurius": "paling dekat dengan Matahari",
    "Venus": "bersuhu permukaan paling panas",
    "Mars": "tampak merah karena debu karat",
    "Jupiter": "berukuran paling besar",
    "Saturnus": "bercincin paling lebar",
    "Uranus": "berputar dengan sumbu rebah",
    "Neptunus": "berangin paling kencang",
    "Bumi": "dihuni makhluk hidup",
}
HINT = "Ingat ciri khas tiap anggota tata surya, lalu bandingkan."


def fact(planet):
    return f"{planet} adalah planet yang {FACTS[planet]}."


def stem(planet):
    return f"Planet manakah yang {FACTS[planet]}?"


def write_notes(path, planets=FACTS, *, also="Setiap planet mengelilingi Matahari."):
    notes = (
        Note(title=name, text=f"{also} {fact(name)}", topic="ipa", grade="7", chapter="7")
        for name in planets
    )
    path.write_text("".join(f"{json.dumps(note.to_record())}\n" for note in notes))
    return path


def data_in(request):
    lines = request.partition(instructions.OPENING)[2].strip().splitlines()
    return [json.loads(line) for line in lines[:-2]]


@dataclass
class Writer:
    flaws: dict = field(default_factory=dict)
    """By planet, fields that replace those of its sound answer."""

    def __call__(self, request):
        lines = "\n".join(json.dumps(one, ensure_ascii=False) for one in self.answers(request))
        return f"Tentu! Ini {{hasilnya}}:\n\n```json\n{lines}\n```\nSemoga membantu 😊"

    def answers(self, request):
        for line in data_in(request):
            for task in line["tugas"]:
                asked = task.get("soal") or stem(line["judul"])
                planet = next(name for name in FACTS if FACTS[name] in asked)
                options = split_question(asked)[1]
                key = LETTERS[options.index(planet)] if options else planet
                if instructions.SOLVE in request:
                    yield {"id": task["id"], "jawab": key}
                    continue
                answer = _written(planet) if "soal_ke" in task else _completed(key, options)
                sentence = fact(planet) if fact(planet) in line.get("materi", "") else ""
                help_ = {
                    "petunjuk": HINT,
                    "pembahasan": fact(planet),
                    "tujuan": "Mengenali planet.",
                }
                whole = {"id": task["id"], "kalimat": sentence, **answer, **help_}
                yield whole | self.flaws.get(planet, {})


def distractors(*options, feedback="Cirinya berbeda."):
    return [
        {"pilihan": one, "miskonsepsi": "Tertukar.", "umpan_balik": feedback} for one in options
    ]


def _written(planet):
    others = [name for name in FACTS if name != planet][:3]
    return {"soal": stem(planet), "benar": planet, "pengecoh": distractors(*others)}


def _completed(key, options):
    return {"kunci": key, "umpan_balik": dict.fromkeys(LETTERS[: len(options)], "Cirinya lain.")}


def unanswered(folder):
    """Each request's text, with the empty file that waits for its reply."""
    for request in sorted(folder.glob("*a-*.txt")):
        if not (reply := folder / f"{request.name[:2]}b-balasan.txt").read_bytes():
            yield request.read_text("utf-8-sig"), reply


def carry(folder, model):
    for request, reply in unanswered(folder):
        reply.write_text(model(request))
