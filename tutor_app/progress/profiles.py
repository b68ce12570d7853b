"""Who studies on this laptop. Creating, renaming, merging and deleting are all events."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from curriculum.problems import Refusal
from curriculum.text.class_names import class_name
from curriculum.text.language import Text
from curriculum.text.terminal import one_line, visible
from tutor_app.progress.events import Event, Kind, new_id
from tutor_app.progress.log import Log
from tutor_app.store.class_lists import ClassList, ListedStudent, class_lists, everyone_listed

LONGEST_NAME, LONGEST_GRADE = 24, 12
PIN_LENGTH = 4
PROFILE_KINDS = (Kind.CREATE, Kind.RENAME, Kind.DELETE, Kind.MERGE, Kind.PREFER, Kind.PIN)
_TEACHERS_ALONE = Text(
    "Nama ini ada di daftar kelas, jadi hanya guru yang dapat mengubahnya.",
    "This name is on the class list, so only the teacher can change it.",
)


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    name: str
    grade: str
    """The class as it was written: 7, 7B, X IPA 2. Compare classes by `class_name`."""
    merged: frozenset[str] = frozenset()
    """The profiles that were merged into this one, whose events are now its own."""
    light: bool = False
    english: bool | None = None
    """None leaves the language to the laptop."""
    listed: bool = False
    """It is on a teacher's class list, which gives its name and class. It may have no events."""
    deleted: bool = False
    pin: str = ""
    """A salt and the digest of its PIN, if it has one."""
    pin_resets: int = 0

    @property
    def ids(self) -> frozenset[str]:
        return self.merged | {self.id}

    def opens_with(self, pin: str) -> bool:
        return not self.pin or self.pin == _digest(pin, self.pin.partition(":")[0])


def profiles_after(events: Iterable[Event], lists: Sequence[ClassList] = ()) -> list[Profile]:
    """The listed students, and the other profiles that exist after these events, taken in order."""
    return [profile for profile in every_profile(events, lists) if not profile.deleted]


def every_profile(events: Iterable[Event], lists: Sequence[ClassList] = ()) -> list[Profile]:
    """The same, with those that a student has deleted or a teacher removed.

    Two laptops may disagree, say by merging into a profile that the other has deleted. An event
    that no longer makes sense when its turn comes does nothing, so no history goes with it.
    """
    known = {student.id: _as_listed(student) for student in everyone_listed(lists)}
    owners = {id_: profile.id for profile in known.values() for id_ in profile.ids}
    undone = {id_ for listed in lists for id_ in listed.undone}
    for event in events:
        details = event.details
        if event.kind == Kind.CREATE and event.profile not in owners:
            known[event.profile] = Profile(event.profile, details["name"], details["grade"])
            owners[event.profile] = event.profile
        profile = known.get(owners.get(event.profile, ""))
        if profile is None or event.id in undone or (profile.deleted and not profile.listed):
            continue
        if event.kind != Kind.MERGE:
            known[profile.id] = _changed(profile, event)
        elif not profile.listed:
            kept = known.get(owners.get(details["into"], ""))
            # A student whom the teacher has removed comes back with all that they had claimed.
            if kept is not None and kept is not profile and (kept.listed or not kept.deleted):
                known[kept.id] = replace(kept, merged=kept.merged | profile.ids)
                owners |= dict.fromkeys(known.pop(profile.id).ids, kept.id)
    return sorted(known.values(), key=lambda p: (p.name.casefold(), p.grade.casefold(), p.id))


def _as_listed(student: ListedStudent) -> Profile:
    profile = Profile(student.id, student.name, student.grade, frozenset(student.merged))
    return replace(profile, listed=True, deleted=student.removed, pin_resets=student.pin_resets)


def _changed(profile: Profile, event: Event) -> Profile:
    details = event.details
    if event.kind == Kind.PREFER:
        chosen = {name: details[name] for name in ("light", "english") if name in details}
        return replace(profile, **chosen)
    if profile.listed:
        is_pin = event.kind == Kind.PIN and details["resets"] >= profile.pin_resets
        return replace(profile, pin=details["digest"]) if is_pin else profile
    if event.kind == Kind.RENAME:
        return replace(profile, name=details["name"], grade=details["grade"])
    if event.kind == Kind.DELETE and event.profile == profile.id:
        return replace(profile, deleted=True)
    return profile


class Roster:
    def __init__(self, log: Log) -> None:
        self._log = log

    def profiles(self) -> list[Profile]:
        return profiles_after(self._log.of_kinds(PROFILE_KINDS), class_lists())

    def unlisted(self, like: Profile) -> list[Profile]:
        """The other profiles that a student may claim or merge, the likeliest first."""
        words, grade = set(like.name.casefold().split()), class_name(like.grade)
        return sorted(
            (other for other in self.profiles() if not other.listed and other.id != like.id),
            key=lambda p: (
                class_name(p.grade) != grade,
                words.isdisjoint(p.name.casefold().split()),
            ),
        )

    def is_new(self, profile: Profile) -> bool:
        """A listed student who has not signed in on any laptop that this one has heard from."""
        return profile.ids.isdisjoint(event.profile for event in self._log.of_kinds([Kind.CREATE]))

    def enter(self, profile: Profile) -> None:
        """Gives a listed student the event by which a laptop without the list knows them."""
        if all(event.profile != profile.id for event in self._log.of_kinds([Kind.CREATE])):
            # What a full disk refuses waits with the student's answers, and is told of with them.
            with suppress(Refusal):
                self._log.save(Event(profile.id, Kind.CREATE, _naming(profile)))

    def set_pin(self, profile: Profile, pin: str) -> None:
        """An empty one takes the PIN off."""
        if pin and not re.fullmatch(f"[0-9]{{{PIN_LENGTH}}}", pin):
            raise Refusal(Text(f"PIN harus {PIN_LENGTH} angka.", f"A PIN is {PIN_LENGTH} digits."))
        details = {"digest": pin and _digest(pin, new_id()[:8]), "resets": profile.pin_resets}
        self._log.append(Event(profile.id, Kind.PIN, details))

    def create(self, name: str, grade: str) -> Profile:
        profile = self._named(Profile(new_id(), "", ""), name, grade)
        self._log.append(Event(profile.id, Kind.CREATE, _naming(profile)))
        return profile

    def rename(self, profile: Profile, name: str, grade: str) -> None:
        self._change(profile, Kind.RENAME, _naming(self._named(profile, name, grade)))

    def delete(self, profile: Profile) -> None:
        self._change(profile, Kind.DELETE, {})

    def merge(self, profile: Profile, into: Profile) -> None:
        self.enter(into)
        self._change(profile, Kind.MERGE, {"into": into.id})

    def prefer(self, profile: Profile, **choices: bool) -> None:
        self._log.append(Event(profile.id, Kind.PREFER, choices))

    def _change(self, profile: Profile, kind: Kind, details: dict[str, str]) -> None:
        if profile.listed:
            raise Refusal(_TEACHERS_ALONE)
        self._log.append(Event(profile.id, kind, details))

    def _named(self, profile: Profile, name: str, grade: str) -> Profile:
        if not visible(name) or not visible(grade):
            raise Refusal(
                Text("Isi nama panggilan dan kelasmu dulu.", "Fill in your nickname and class.")
            )
        name, grade = one_line(name), one_line(grade)
        if len(name) > LONGEST_NAME or len(grade) > LONGEST_GRADE:
            raise Refusal(
                Text(
                    f"Nama paling banyak {LONGEST_NAME} huruf, dan kelas {LONGEST_GRADE} huruf.",
                    f"A name has at most {LONGEST_NAME} letters, and a class {LONGEST_GRADE}.",
                )
            )
        others = (other for other in self.profiles() if other.id != profile.id)
        if _as_seen(name, grade) in {_as_seen(other.name, other.grade) for other in others}:
            raise Refusal(
                Text(
                    f"Sudah ada {name} di kelas {grade}. Jika itu bukan kamu, pakai nama lain.",
                    f"Class {grade} already has a {name}. If that is not you, use another name.",
                )
            )
        return replace(profile, name=name, grade=grade)


def _as_seen(name: str, grade: str) -> tuple[str, str]:
    return visible(name).casefold(), class_name(grade)


def _digest(pin: str, salt: str) -> str:
    return f"{salt}:{hashlib.sha256((salt + pin).encode(errors='replace')).hexdigest()[:16]}"


def _naming(profile: Profile) -> dict[str, str]:
    return {"name": profile.name, "grade": profile.grade}
