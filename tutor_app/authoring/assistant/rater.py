"""A large model rates a tuned model's sample of hints, in the teacher's place."""

from curriculum.text.language import Text
from tutor_app.authoring.assistant.protocol import Assistant, Request
from tutor_app.authoring.assistant.replies import Rated, answer_in, records
from tutor_app.authoring.assistant.tasks import RATE, Task, request_text
from tutor_app.authoring.hint_sheet import Line, Sheet, Verdict
from tutor_app.store.copying import Stage

_VERDICTS = {"membantu": Verdict.HELPS, "kosong": Verdict.EMPTY, "menyesatkan": Verdict.MISLEADS}


def rate_sheet(sheet: Sheet, assistant: Assistant, stage: Stage) -> None:
    """One hint a request, so that none is judged against another. Given verdicts stand."""
    advance = stage(Text("Menilai", "Rating"), len(sheet.waiting))
    for at in sheet.waiting:
        line = sheet.lines[at]
        if verdict := _verdict(line, at, assistant) or _verdict(line, at, assistant):
            sheet.rate(at, verdict, labelled_by=assistant.name)
        advance(1)


def _verdict(line: Line, number: int, assistant: Assistant) -> Verdict | None:
    task = Task(RATE, {"soal": line.question, "kunci": line.key, "petunjuk": line.hint})
    reply = assistant.ask(Request(request_text([task]), number, RATE.name))
    record = dict(records(reply or "")).get(task.id, {})
    answer = answer_in(record, RATE.shapes)
    return _VERDICTS.get(answer.verdict.lower()) if isinstance(answer, Rated) else None
