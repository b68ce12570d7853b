"""A teacher at her menu, who has only the keys."""

from contextlib import asynccontextmanager

import docx

from tests.tutor_app.driving import SIZE, choose, press, wait_for
from tutor_app.sync.folder import Drive
from tutor_app.ui.teacher.home import make_app

HOME = "Selamat datang"
EVAPORATION = "Pakaian basah yang dijemur menjadi kering. Perubahan wujud apa itu?"


@asynccontextmanager
async def menu():
    async with make_app().run_test(size=SIZE) as pilot:
        yield pilot


def write_paper(path, stem=EVAPORATION):
    """Two sound questions, and one without a key. It names no subject, class or chapter."""
    paper = docx.Document()
    for line in (
        *(f"1. {stem}", "A. Menguap", "B. Mengembun", "C. Membeku", "Kunci: A"),
        *("2. Hewan mana yang bernapas dengan insang?", "A. Paus", "B. Ikan mas", "Kunci: B"),
        *("3. Planet mana yang terbesar?", "A. Mars", "B. Jupiter"),
    ):
        paper.add_paragraph(line)
    path.parent.mkdir(exist_ok=True)
    paper.save(path)
    return path


async def fill(pilot, label, *values):
    await wait_for(pilot, label)
    for value in values:
        await press(pilot, *value, "enter")


async def first_pack(pilot, name="soal.docx"):
    """From the main menu of a computer without a key, and back to it."""
    await choose(pilot, "1. Masukkan", "Dokumen", name, "Jadikan paket baru")
    await fill(pilot, "Mapel (misalnya", "IPA", "7", "2")
    await fill(pilot, "Nama (misalnya", "Guru IPA")
    await choose(pilot, "Gabungkan ke bab bawaan")
    said = await wait_for(pilot, "Siap dibawa")
    await go_home(pilot)
    return said


async def go_home(pilot):
    await choose(pilot, "Kembali ke menu utama")
    return await wait_for(pilot, HOME)


async def to_the_drive(pilot):
    await choose(pilot, "4. Isi flashdisk")
    await wait_for(pilot, "Flashdisk yang mana?")
    await press(pilot, "enter")
    return await wait_for(pilot, "Apa yang dibawa")


def on(drive):
    """Each release by its kind, in tests that load one of each."""
    return {p.release.kind: p.release for p in Drive.at(drive).bundles([]).values()}
