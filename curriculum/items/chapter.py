"""The chapter that an item or a note is filed under."""

from typing import NamedTuple, Self

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.subjects import subject_key


def titled(number: str, title: str) -> str:
    """The `Chapter` field of a chapter with its own title, such as `5: Teks laporan`.

    A number alone may be one of the starter's chapters. With a title it never is, on any release.
    """
    return ": ".join(filter(None, (number.strip(), " ".join(title.split()))))


def number_and_title(chapter: str) -> tuple[str, str]:
    """The reverse of `titled`. The title may be empty."""
    number, _, title = chapter.partition(": ")
    return number, title


class Chapter(NamedTuple):
    """`MTK` and `Matematika` name one chapter, though each keeps its own spelling.

    Signed weeks and students' quiz results hold the spelling of their day and cannot be rewritten,
    so it is the comparison that looks past it.
    """

    topic: str
    grade: str
    number: str

    @classmethod
    def of(cls, item: Item | Note) -> Self:
        return cls(item.topic, item.grade, item.chapter)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chapter):
            return NotImplemented
        return self[1:] == other[1:] and subject_key(self.topic) == subject_key(other.topic)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((subject_key(self.topic), self.grade, self.number))


NOWHERE = Chapter("", "", "")
