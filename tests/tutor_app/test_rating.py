"""From verdicts to a rating, and from a rating to the model's place in a lesson."""

import io
from dataclasses import replace

import pytest

from curriculum.items.bank import Bank, Entry
from curriculum.problems import Place, Refusal
from curriculum.prompts.measured import Tally
from curriculum.starter.words import WORDS_FILE, listed_words
from tests.tutor_app.cli.running import run
from tests.tutor_app.driving import answer, practise, press, tutor, wait_for
from tests.tutor_app.notes import EXAM_QUESTION, NOTES, ON_PHOTOSYNTHESIS, PHOTOSYNTHESIS
from tests.tutor_app.scripted import GOOD_HINT, GOOD_REPLY, ScriptedEngine
from tests.tutor_app.studying import seat
from tutor_app.authoring.hint_sheet import Line, Sheet, Verdict
from tutor_app.authoring.rating_card import next_step
from tutor_app.progress.events import Mode
from tutor_app.session.preferences import load_preferences
from tutor_app.session.standing import standing_of
from tutor_app.store.rating import rating_of
from tutor_app.tutoring.lesson import Model, Standing
from tutor_app.ui.student.asking import asking
from tutor_app.ui.views import Done

FOLLOWING = Standing(False, Tally(5, 40))


@pytest.fixture
def model(home):
    """The laptop's own. Rating never loads it."""
    home.mkdir()
    (path := home / "tutor.gguf").write_bytes(b"GGUF" * 3000)
    return path


def lines(helps, empty, misleads, *, is_cue=False):
    verdicts = [Verdict.HELPS] * helps + [Verdict.EMPTY] * empty + [Verdict.MISLEADS] * misleads
    return [Line("ipa", f"Soal {n}", "a", "Ingat.", is_cue, v) for n, v in enumerate(verdicts)]


@pytest.mark.parametrize(
    ("hints", "cues", "leads", "advice"),
    [
        ((17, 19, 4), (17, 23, 0), True, "Use this model"),
        ((16, 24, 0), (17, 23, 0), False, "Ship the packs without"),
        ((35, 0, 5), (17, 23, 0), False, "Ship the packs without"),
        ((0, 40, 0), (0, 40, 0), False, "Ship the packs without"),
        ((39, 0, 0), (0, 39, 0), False, "It takes 40 questions"),
    ],
)
def test_a_model_leads_if_it_helps_as_often_as_the_cue_and_seldom_misleads(
    model, hints, cues, leads, advice
):
    Sheet(model, [*lines(*hints), *lines(*cues, is_cue=True)]).save()
    assert standing_of(model, load_preferences()) == Standing(leads, Tally(hints[0], sum(hints)))
    assert advice in next_step(rating_of(model)).en


def test_a_sitting_resumes_and_counts_only_once_it_is_finished(model):
    unrated = [replace(line, verdict=None) for line in lines(40, 0, 0)]
    Sheet(model, [replace(unrated[0], hint=""), *unrated[1:]]).rate(1, Verdict.HELPS)
    sheet = Sheet.beside(model)
    assert (sheet.waiting, rating_of(model).record) == (list(range(2, 40)), None)
    for at in sheet.waiting:
        sheet.rate(at, Verdict.HELPS)
    assert rating_of(model).record == Tally(39, 40)


def test_a_rating_vouches_for_no_other_file(model):
    Sheet(model, lines(40, 0, 0)).save()
    model.write_bytes(b"GGUF" * 2999 + b"lain")
    assert standing_of(model, load_preferences()) == Standing(False, None)
    with pytest.raises(Refusal, match="dari model lain"):
        Sheet.beside(model)


def test_the_laptops_setting_overrules_the_rating_and_a_named_model_leads(model, capsys):
    Sheet(model, lines(40, 0, 0)).save()
    for setting, leads in (("follow", False), ("rated", True)):
        assert run(capsys, "settings", "--model-hints", setting).status == 0
        assert standing_of(model, load_preferences()).leads == leads
        assert standing_of(model, load_preferences(), named=True).leads


def classroom_with(standing):
    classroom, _ = seat(ON_PHOTOSYNTHESIS, engine=ScriptedEngine(GOOD_REPLY), notes=NOTES)
    classroom.standing = standing
    return classroom


def test_a_leading_model_follows_the_teachers_hint_and_the_note_need_not_wait_for_it():
    lesson = classroom_with(Standing()).lesson(ON_PHOTOSYNTHESIS, Mode.PRACTICE).helped()
    assert (lesson.hints[0].text, lesson.model) == (ON_PHOTOSYNTHESIS.hint, Model.UNASKED)
    assert (lesson.helped().model, lesson.helped().note_shown) == (Model.THINKING, False)
    assert lesson.helped().helped().note_shown
    assert PHOTOSYNTHESIS.text in lesson.query.request.note


def test_any_other_model_is_never_pushed():
    lesson = classroom_with(FOLLOWING).lesson(ON_PHOTOSYNTHESIS, Mode.PRACTICE)
    lesson = lesson.tried(1).helped().helped().helped().tried(2)
    assert (lesson.note_shown, lesson.model) == (True, Model.UNASKED)
    quiz = classroom_with(FOLLOWING).lesson(ON_PHOTOSYNTHESIS, Mode.QUIZ)
    assert quiz.consulted() == quiz


@pytest.mark.parametrize("question", [EXAM_QUESTION, "apa itu fotosintesis", "siapa itu zzqx"])
def test_in_tanya_a_leading_model_comes_first_and_any_other_is_offered(question):
    lesson = asking(classroom_with(Standing())).submit(question)().lesson
    assert (lesson.model, lesson.hints) == (Model.THINKING, ())

    view = asking(classroom_with(FOLLOWING))
    assert view.submit(question) is Done
    label = "Tanya model AI (saat diuji, 5 dari 40 membantu)"
    [key] = [key for key, offer in view.transcript.offers.items() if offer.title == label]
    asked = view.submit(key)().lesson
    assert (asked.model, asked.query.note) == (Model.THINKING, lesson.query.note)
    assert bool(asked.query.note) == ("fotosintesis" in question)


async def test_one_key_brings_the_hint_with_its_record_after_the_written_one():
    engine = ScriptedEngine(GOOD_REPLY, favourite="klorofil")
    async with tutor(ON_PHOTOSYNTHESIS, engine=engine, notes=NOTES) as pilot:
        pilot.app.classroom.standing = FOLLOWING
        assert "M Model AI" in await practise(pilot, "Biologi")
        await press(pilot, "m")
        said = await wait_for(pilot, "saat diuji, 5 dari 40 membantu")
        assert 0 < said.index(ON_PHOTOSYNTHESIS.hint) < said.index(GOOD_HINT)
        await answer(pilot, "klorofil")
        assert "M Model AI" not in await wait_for(pilot, "Benar!")


def test_the_tutor_opens_at_a_named_chapter(capsys, monkeypatch):
    bank = Bank([Entry(ON_PHOTOSYNTHESIS, Place("bank"))])
    monkeypatch.setattr("tutor_app.store.packs.current_starter", lambda: bank)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nSari\n7\n"))
    said = run(capsys, "--plain", "--chapter", "Biologi / 10 / 1").out
    assert "Biologi, Kelas 10, Bab 1" in said and "Tanya soalmu sendiri" in said
    refused = run(capsys, "--plain", "--chapter", "biologi/10/11")
    assert refused.status == 2 and "misalnya: biologi/10/1" in refused.err


def test_the_stored_words_are_the_starters():
    is_current = WORDS_FILE.read_text(encoding="utf-8") == listed_words()
    assert is_current, "run make starter"
