"""Files to review."""

import json

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.readers import read_bank
from tutor_app.authoring.assistant.origin import QUESTION, Origin
from tutor_app.authoring.review.files import FileReview

THINGS = {
    "Hewan mana yang bernapas dengan insang?": ("Paus", "Ikan mas", "Katak dewasa"),
    "Planet mana yang paling besar?": ("Mars", "Venus", "Jupiter"),
    "Gas apa yang dilepas daun saat fotosintesis?": ("Oksigen", "Nitrogen", "Helium"),
    "Alat apa yang mengukur suhu?": ("Neraca", "Termometer", "Jangka"),
    "Organ mana yang memompa darah?": ("Hati", "Ginjal", "Jantung"),
    "Logam mana yang cair pada suhu ruang?": ("Raksa", "Besi", "Emas"),
    "Satuan SI untuk gaya adalah?": ("Joule", "Newton", "Watt"),
    "Bagian sel mana yang menyimpan DNA?": ("Vakuola", "Dinding", "Inti"),
}
SENTENCE = "Ikan bernapas dengan insang."
NOTE = Note(
    title="Alat napas hewan",
    text=f"Setiap hewan perlu udara untuk hidup. {SENTENCE} Paus dan katak dewasa memakai "
    "paru-paru, sehingga keduanya harus naik ke permukaan air untuk mengambil udara segar.",
    source="Buku IPA, halaman 41",
    topic="IPA",
    grade="7",
    chapter="20",
)


def write_keyless(path, numbers=range(1, 6), heading=""):
    lines = [heading]
    for number, (stem, options) in zip(numbers, THINGS.items(), strict=False):
        lines += [f"{number}. {stem}", *(f"{a}. {o}" for a, o in zip("ABC", options, strict=True))]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_records(path, records):
    path.write_text("\n".join(json.dumps(record.to_record()) for record in records))
    return path


def drafts():
    return [
        Item(
            stem=stem,
            options=options,
            key=(at + 1) % 3,
            hint="Ingat lagi materinya.",
            note=NOTE.id,
            source=Origin((QUESTION,), "model-uji", SENTENCE).source,
            unreviewed=True,
            topic="IPA",
            grade="7",
            chapter="20",
        )
        for at, (stem, options) in enumerate(THINGS.items())
    ]


def opened(path, **filing):
    return FileReview(path, read_bank([str(path)], keyless=True, **filing))
