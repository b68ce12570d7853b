"""In Tanya the model reads while the student types."""

import asyncio
from queue import SimpleQueue

from curriculum.prompts.format_2 import passage
from tests.tutor_app.driving import choose, paste, press, tutor, wait_for
from tests.tutor_app.notes import EXAM_QUESTION, NOTES, PHOTOSYNTHESIS
from tests.tutor_app.scripted import GOOD_REPLY, ScriptedEngine
from tutor_app.tutoring.lesson import Standing


class Listening(ScriptedEngine):
    def __init__(self):
        super().__init__(GOOD_REPLY)
        self.requests = SimpleQueue()

    def read(self, question, hint=None):
        self.requests.put(question)
        yield

    async def next_read(self):
        request = await asyncio.to_thread(self.requests.get, timeout=60)
        return request, request.note, request.unfinished


async def test_the_question_is_read_before_enter_and_its_note_before_the_model_is_asked():
    engine = Listening()
    async with tutor(engine=engine, notes=NOTES) as pilot:
        pilot.app.classroom.standing = Standing(leads=False)
        await wait_for(pilot, "Model AI: siap")
        await choose(pilot, "Tanya soalmu sendiri")
        await wait_for(pilot, "Ketik atau tempel soalmu")
        await paste(pilot, f"{EXAM_QUESTION} ")
        assert await engine.next_read() == (EXAM_QUESTION, "", True)
        await press(pilot, "ctrl+s")
        assert await engine.next_read() == (EXAM_QUESTION, passage(PHOTOSYNTHESIS), False)
    assert engine.temperatures == []
