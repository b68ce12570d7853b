"""`pandu pack draft` by copy and paste, and with it the checks that both ways share."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from curriculum.items.answers import Matching, Open, Several, Statements
from curriculum.items.item import Item, Step
from curriculum.items.options import split_question
from curriculum.readers import read_file
from tests.tutor_app.assistant.writer import (
    FACTS,
    HINT,
    Writer,
    carry,
    data_in,
    distractors,
    fact,
    stem,
    unanswered,
    write_notes,
)
from tests.tutor_app.cli.running import run
from trainer.data.teachable import teachable
from tutor_app.authoring.assistant.origin import KEY, Origin, without_draft
from tutor_app.authoring.assistant.reasons import Reason
from tutor_app.authoring.assistant.replies import records


class Desk:
    def __init__(self, capsys, tmp_path):
        self.capsys, self.out = capsys, tmp_path / "draf.jsonl"
        self.folder, self.notes = tmp_path / "draf-pesan", write_notes(tmp_path / "materi.jsonl")
        self.arguments = [self.notes, "--per-note=1"]

    def step(self, *flags):
        return run(self.capsys, "pack", "draft", *self.arguments, "--out", self.out, *flags)

    def finish(self, model):
        for _ in range(5):
            result = self.step()
            if self.out.exists():
                return result
            carry(self.folder, model)
        raise AssertionError(result)

    def add(self, *items):
        path = self.out.with_name("soal.jsonl")
        path.write_text("".join(f"{json.dumps(item.to_record())}\n" for item in items))
        self.arguments = [self.notes, path, "--per-note=0"]

    @property
    def items(self):
        return read_file(self.out).items


@pytest.fixture
def desk(capsys, tmp_path):
    return Desk(capsys, tmp_path)


def hers(planet, **fields):
    options = ("Pluto", planet, "Ceres")
    return Item(**{"stem": stem(planet), "options": options, "key": 1, "topic": "ipa"} | fields)


@pytest.mark.parametrize("suffix", [".jsonl", ".xlsx"])
def test_notes_become_items_that_wait_for_the_teacher(desk, suffix):
    desk.out = desk.out.with_suffix(suffix)
    desk.arguments += ["--name=Besar (v2)"]
    assert desk.finish(Writer()).status == 0
    bank = read_file(desk.out)
    assert (bank.problems, bank.notes) == ([], read_file(desk.notes).notes)
    assert [item.answer for item in bank.items] == list(FACTS)
    assert Counter(item.key for item in bank.items) == dict.fromkeys(range(4), 2)
    for item, note in zip(bank.items, bank.notes, strict=True):
        assert (item.note, item.hint, item.chapter, len(item.feedback)) == (note.id, HINT, "7", 3)
        assert Origin.of(item) == Origin(("soal",), "Besar (v2)", fact(item.answer))
        assert without_draft(item) is None
    assert not teachable(bank).items
    bank.entries = [replace(e, item=replace(e.item, unreviewed=False)) for e in bank.entries]
    assert len(teachable(bank).items) == len(FACTS)


def test_the_second_solve_is_a_new_chat_without_key_or_help_and_with_every_option_moved(desk):
    assert "Data siswa tidak ikut" in desk.step().out
    [(request, _)] = unanswered(desk.folder)
    written = {one["soal"]: one for one in Writer().answers(request)}
    carry(desk.folder, Writer())
    assert "OBROLAN BARU" in desk.step().out
    [(request, _)] = unanswered(desk.folder)
    assert request.startswith("UNTUK GURU: buka OBROLAN BARU")
    for [task] in (line["tugas"] for line in data_in(request)):
        assert task.keys() == {"id", "soal"}
        asked, options = split_question(task["soal"])
        first = [written[asked]["benar"], *(d["pilihan"] for d in written[asked]["pengecoh"])]
        assert sorted(first) == sorted(options)
        assert all(map(str.__ne__, first, options))


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [
        ({"benar": "Venus", "pengecoh": distractors("Mars", "Bumi")}, Reason.DISPUTED),
        ({"kalimat": "Mars adalah planet yang tampak biru karena laut."}, Reason.NO_SENTENCE),
        ({"kalimat": "adalah planet"}, Reason.NO_SENTENCE),
        ({"kalimat": ""}, Reason.NO_SENTENCE),
        ({"petunjuk": "Jawabannya adalah Mars."}, Reason.LEAK),
        (
            {"soal": stem("Venus"), "benar": "Venus", "pengecoh": distractors("Mars", "Bumi")},
            Reason.DUPLICATE,
        ),
        ({"pengecoh": distractors("Bumi", "Mars")}, Reason.MALFORMED),
        ({"pengecoh": distractors(*"123456")}, Reason.MALFORMED),
        ({"pembahasan": " "}, Reason.MALFORMED),
        ({"pengecoh": distractors("Bumi", "Semua benar")}, Reason.NOT_ALONE),
        ({"soal": f"Menurut materi, {stem('Mars')}"}, Reason.NOT_ALONE),
        ({"soal": f"Perhatikan gambar berikut. {stem('Mars')}"}, Reason.NOT_ALONE),
        ({"soal": None, "lewati": "hanya daftar"}, Reason.DECLINED),
    ],
)
def test_a_flawed_draft_is_dropped_and_counted(desk, flaw, reason):
    result = desk.finish(Writer({"Mars": flaw}))
    assert (result.status, f"1 gugur: {reason.value.id}" in result.out) == (3, True)
    assert [item.answer for item in desk.items] == [name for name in FACTS if name != "Mars"]


def test_small_slips_cost_no_item(desk):
    flaws = {
        "Mars": {"pengecoh": distractors("Bumi", "Venus", feedback="Yang benar adalah Mars.")},
        "Venus": {"kalimat": "PLANET yang bersuhu permukaan paling panas…"},
        "Bumi": {"benar": "A. Bumi", "pengecoh": distractors("B. Mars", "C. Venus")},
    }
    assert "2 baris umpan balik dihapus" in desk.finish(Writer(flaws)).out
    items = {item.answer: item for item in desk.items}
    assert (items.keys(), items["Mars"].feedback) == (FACTS.keys(), ())
    assert Origin.of(items["Venus"]).sentence == fact("Venus")


def test_her_items_gain_only_what_they_lack_and_outlive_any_failure(desk):
    items = [
        hers("Mars", hint="Pikirkan warna besi tua.", source="UTS | 2024", id="m1", family="f"),
        hers("Venus", steps=(Step("Apa itu efek rumah kaca?", "panas terperangkap"),)),
        hers("Jupiter", key=0),
        hers("Bumi", options=(), key="Bumi", accept=("Earth",)),
        hers("Uranus", options=(), key=Open("Uranus, karena pernah ditabrak.")),
    ]
    desk.add(*items)
    desk.step()
    [(request, _)] = unanswered(desk.folder)
    assert (data_in(request)[0]["judul"], data_in(request)[0]["tugas"][0]["kunci"]) == (
        "Mars",
        "b. Mars",
    )
    result = desk.finish(Writer({"Venus": {"petunjuk": "Pilih Venus."}}))
    assert "baris 3: peringatan: saat dikerjakan ulang" in result.err
    mars, venus, jupiter, earth, uranus = desk.items
    assert [venus, jupiter, uranus] == [items[1], items[2], items[4]]
    assert (mars.hint, mars.explanation, mars.unreviewed) == (items[0].hint, fact("Mars"), True)
    assert ([option for option, _ in mars.feedback], earth.hint) == (["Ceres", "Pluto"], HINT)
    assert [without_draft(mars), without_draft(earth)] == [items[0], items[3]]


def test_a_new_item_never_repeats_one_of_hers(desk):
    desk.add(
        item := hers(
            "Mars",
            hint="Ingat warnanya.",
            explanation="Karat.",
            feedback=(("Ceres", "Bukan planet."),),
        )
    )
    desk.arguments[-1] = "--per-note=1"
    desk.finish(Writer())
    assert [one for one in desk.items if one.answer == "Mars"] == [item]


def test_other_kinds_and_pictures_are_passed_over_by_name_and_unharmed(desk):
    items = [
        hers("Mars", key=Several(frozenset({0, 1}))),
        hers("Venus", key=Statements((False, True, False))),
        hers("Bumi", stem="Pasangkan.\n1. Dihuni\n2. Kerdil", key=Matching((1, 0))),
        hers("Uranus", options=(), key=Open("Uranus, karena pernah ditabrak.")),
        hers("Jupiter", stem=f"Perhatikan gambar berikut. {stem('Jupiter')}"),
    ]
    desk.add(*items)
    result = desk.step()
    assert (result.status, desk.items, desk.folder.exists()) == (3, items, False)
    for line, kind in enumerate(("beberapa", "pernyataan", "menjodohkan", "uraian"), start=1):
        assert f"baris {line}: peringatan: ragam “{kind}” tidak dikirim" in result.err
    assert "1 tidak dikirim: model tidak melihat gambarnya" in result.out


@pytest.mark.parametrize("suffix", [".jsonl", ".xlsx"])
def test_keys_are_proposed_on_request_and_a_disputed_question_keeps_its_place(desk, suffix):
    desk.out, paper = desk.out.with_suffix(suffix), desk.out.with_name("naskah.txt")
    paper.write_text(
        "".join(
            f"{n}. {stem(name)}\nA. Pluto\nB. {name}\nC. Ceres\n\n"
            for n, name in enumerate(list(FACTS)[:3], 1)
        )
    )
    desk.arguments = [paper]
    assert "--propose-keys" in desk.step().err
    desk.arguments += ["--propose-keys"]
    result = desk.finish(Writer({"Venus": {"kunci": "C"}}))
    assert "soal 2: peringatan: saat dikerjakan ulang" in result.err
    assert [item.correct_answer for item in desk.items] == ["b. Merkurius", "b. Mars"]
    assert all(item.unreviewed and KEY in Origin.of(item).parts for item in desk.items)
    assert not any(map(without_draft, desk.items))
    [keyless] = read_file(desk.out).keyless
    assert (keyless.position, keyless.item) == (1, read_file(paper).keyless[1].item)


def test_a_short_answer_is_proposed_in_words(desk):
    paper = desk.out.with_name("isian.csv")
    paper.write_text(f"Soal,Kunci,Ragam\n{stem('Mars')},,isian\n{stem('Bumi')},,isian\n")
    desk.arguments = [paper, "--propose-keys"]
    desk.finish(Writer({"Bumi": {"kunci": "?"}}))
    bank = read_file(desk.out)
    assert ([item.key for item in bank.items], len(bank.keyless)) == (["Mars"], 1)


def test_a_cut_off_reply_keeps_its_whole_answers_and_the_rest_is_asked_again(desk):
    desk.step()
    carry(desk.folder, lambda request: Writer()(request).partition(fact("Saturnus"))[0])
    desk.step()
    [(request, _)] = unanswered(desk.folder)
    assert [line["judul"] for line in data_in(request)] == list(FACTS)[4:]
    desk.finish(Writer())
    assert len(desk.items) == len(FACTS)


def test_a_wrong_paste_is_named_and_can_be_mended_or_skipped(desk):
    desk.step()
    carry(desk.folder, lambda request: request)
    assert "01b-balasan.txt (isinya bukan jawaban" in desk.step().out
    request = (desk.folder / "01a-tulis.txt").read_text("utf-8-sig")
    (desk.folder / "Catatan (1).TXT").write_text(Writer()(request), "utf-16", newline="\r\n")
    assert "02a-periksa" in desk.step().out
    assert f"8 gugur: {Reason.UNCHECKED.value.id}" in desk.step("--skip").out
    assert not desk.items


def test_a_changed_key_is_solved_again_and_a_result_is_not_overwritten(desk):
    desk.finish(Writer())
    assert "hasilnya sudah ada" in desk.step().err
    desk.out.unlink()
    (desk.folder / "01b-balasan.txt").write_text("")
    planted = Writer({"Mars": {"benar": "Venus", "pengecoh": distractors("Mars", "Bumi")}})
    assert Reason.DISPUTED.value.id in desk.finish(planted).out


def test_a_damaged_ledger_loses_no_reply(desk):
    desk.finish(Writer())
    (ledger := desk.folder / "pandu.json").write_text("{")
    assert "Hapus berkas ini saja" in desk.step("--force").err
    ledger.unlink()
    assert "8 dari 8" in desk.step("--force").out


def test_a_chapter_makes_few_small_files_and_a_book_is_refused(desk):
    desk.arguments[-1] = "--per-note=4"
    write_notes(desk.notes, also="Setiap planet mengelilingi Matahari. " * 38)
    desk.step()
    sizes = [len(request) for request, _ in unanswered(desk.folder)]
    assert (len(sizes), max(sizes) <= 10_000) == (3, True)
    desk.notes.write_text(
        "\n".join(
            json.dumps(
                {
                    "Kind": "note",
                    "Topic": "ipa",
                    "Class": "7",
                    "Chapter": f"{n}",
                    "Title": "A",
                    "Text": f"Isi {n}.",
                }
            )
            for n in range(80)
        )
    )
    assert "satu bab dahulu" in desk.step().err
    assert "04a-tulis.txt" in desk.step("--only=ipa/7/3").out


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('[\n {\n  "jawab": "b",\n  "id": "Q1"\n },\n]', [("q1", "b")]),
        ('{"hasil": [{"id": "q1", "jawab": 12}, {"id": "q2", "jawab": "c', [("q1", "12")]),
        ("{“id”: “q1”, “jawab”: “kata “es” saja”,}", [("q1", "kata “es” saja")]),
        ('<think>{"id": "q1", "jawab": "a"}</think>{"id":\xa0"q1", "jawab": "b"}', [("q1", "b")]),
        ('{"id": "q1", "jawab": "a\n{"id": "q2", "jawab": "b"}', [("q2", "b")]),
        ("{“id”: “q1”, “jawab”: “a”}\n{“id”: “q2”, “jawab”: “b”}", [("q1", "a"), ("q2", "b")]),
        ('{"a":' * 1500, []),
    ],
)
def test_answers_are_found_as_chat_assistants_and_phones_leave_them(reply, expected):
    assert [(id_, record["jawab"]) for id_, record in records(reply)] == expected
