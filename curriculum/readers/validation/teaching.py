"""An item's feedback, steps and note, from the cells of Pandu's own files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from curriculum.items.item import Step
from curriculum.items.note import Note
from curriculum.readers.keys import letter_of, quoted
from curriculum.readers.raw import Field, RawQuestion
from curriculum.text.language import Text

_STEP_FIELDS = (Field.STEP, Field.STEP_ANSWER)


def share_explanations(question: RawQuestion, right: str | None) -> None:
    """Where each option has an explanation, the right one's is the item's and the rest are
    feedback. `right` is that option's text, or None if the item has no one right option.
    """
    explained = [question.details.get(Field.EXPLANATION, "")]
    for (field, index), line in list(question.numbered.items()):
        if field is not Field.EXPLANATION or not line:
            continue
        option = "".join(question.options[index : index + 1])
        if right is None:
            explained.append(f"{option}: {line}" if option else line)
        elif option == right:
            explained.append(line)
        else:
            question.numbered.setdefault((Field.FEEDBACK, index), line)
    question.details[Field.EXPLANATION] = "\n".join(filter(None, explained))


def feedback_of(question: RawQuestion) -> tuple[tuple[str, str], ...]:
    found = []
    for (field, index), line in question.numbered.items():
        if field is not Field.FEEDBACK:
            continue
        if option := "".join(question.options[index : index + 1]):
            found.append((option, line))
        else:
            letter = letter_of(index)
            question.doubts += (
                Text(
                    f"ada umpan balik untuk pilihan {letter}, tetapi pilihannya tidak ada",
                    f"there is feedback for option {letter}, but no such option",
                ),
            )
    return tuple(found)


def steps_of(question: RawQuestion) -> tuple[Step, ...]:
    parts, steps = question.numbered, []
    for index in sorted({index for field, index in parts if field in _STEP_FIELDS}):
        ask, answer = parts.get((Field.STEP, index)), parts.get((Field.STEP_ANSWER, index))
        if ask and answer:
            steps.append(Step(ask, answer))
        else:
            question.doubts += (
                Text(
                    f"langkah {index + 1} tidak dipakai: isi pertanyaan dan jawabannya",
                    f"step {index + 1} is not used: give both its question and its answer",
                ),
            )
    return tuple(steps)


def note_names(notes: Iterable[Note]) -> dict[str, list[str]]:
    """The Ids that each title, in lower case, may mean. An Id always means its own note."""
    titled, ids = defaultdict[str, list[str]](list), {}
    for note in notes:
        titled[note.title.casefold()].append(note.id)
        ids[note.id] = [note.id]
    return {**titled, **ids}


def note_id_of(question: RawQuestion, names: Mapping[str, list[str]]) -> str:
    """`names` is from `note_names`. In other apps' files, a column called Note holds remarks."""
    text = " ".join(question.details.get(Field.NOTE, "").split())
    meant = names.get(text) or names.get(text.casefold(), [])
    if len(meant) == 1:
        return meant[0]
    if meant:
        doubt = Text(
            f"ada {len(meant)} materi berjudul {quoted(text)}; tulis Id salah satunya",
            f"{len(meant)} notes have the title {quoted(text)}; give the Id of one",
        )
    elif " " in text:
        doubt = Text(
            f"{quoted(text)} bukan Id atau judul materi di berkas ini, jadi tidak dibaca",
            f"{quoted(text)} is not the Id of a note, nor a title in this file, and was not read",
        )
    else:
        return text.strip("-")
    question.doubts += (doubt,)
    return ""
