"""Who studies on this laptop. Creating, renaming, merging and deleting are all events."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line, visible
from tutor_app.progress.events import Event, Kind, new_id
from tutor_app.progress.log import Log

LONGEST_NAME, LONGEST_GRADE = 24, 12
PROFILE_KINDS = (Kind.CREATE, Kind.RENAME, Kind.DELETE, Kind.MERGE, Kind.PREFER)


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    name: str
    grade: str
    """The class as the student wrote it: 7, 7B, X IPA 2."""
    merged: frozenset[str] = frozenset()
    """The profiles that were merged into this one, whose events are now its own."""
    light: bool = False
    english: bool | None = None
    """None leaves the language to the laptop."""

    @property
    def ids(self) -> frozenset[str]:
        return self.merged | {self.id}


def profiles_after(events: Iterable[Event]) -> list[Profile]:
    """The profiles that exist after these events, taken in order.

    Two laptops may disagree, say by merging into a profile that the other has deleted. An event
    that no longer makes sense when its turn comes does nothing, so no history goes with it.
    """
    living: dict[str, Profile] = {}
    owners: dict[str, str] = {}
    for event in events:
        details = event.details
        if event.kind == Kind.CREATE and event.profile not in owners:
            living[event.profile] = Profile(event.profile, details["name"], details["grade"])
            owners[event.profile] = event.profile
        if (profile := living.get(owners.get(event.profile, ""))) is None:
            continue
        if event.kind == Kind.RENAME:
            living[profile.id] = replace(profile, name=details["name"], grade=details["grade"])
        elif event.kind == Kind.PREFER:
            chosen = {name: details[name] for name in ("light", "english") if name in details}
            living[profile.id] = replace(profile, **chosen)
        elif event.kind == Kind.DELETE and event.profile == profile.id:
            del living[profile.id]
        elif event.kind == Kind.MERGE:
            kept = living.get(owners.get(details["into"], ""))
            if kept is not None and kept is not profile:
                living[kept.id] = replace(kept, merged=kept.merged | profile.ids)
                owners |= dict.fromkeys(living.pop(profile.id).ids, kept.id)
    return sorted(living.values(), key=lambda p: (p.name.casefold(), p.grade.casefold(), p.id))


class Roster:
    def __init__(self, log: Log) -> None:
        self._log = log

    def profiles(self) -> list[Profile]:
        return profiles_after(self._log.of_kinds(PROFILE_KINDS))

    def create(self, name: str, grade: str) -> Profile:
        profile = self._named(Profile(new_id(), "", ""), name, grade)
        self._log.append(Event(profile.id, Kind.CREATE, _naming(profile)))
        return profile

    def rename(self, profile: Profile, name: str, grade: str) -> None:
        self._log.append(Event(profile.id, Kind.RENAME, _naming(self._named(profile, name, grade))))

    def delete(self, profile: Profile) -> None:
        self._log.append(Event(profile.id, Kind.DELETE))

    def merge(self, profile: Profile, into: Profile) -> None:
        self._log.append(Event(profile.id, Kind.MERGE, {"into": into.id}))

    def prefer(self, profile: Profile, **choices: bool) -> None:
        self._log.append(Event(profile.id, Kind.PREFER, choices))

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
    return visible(name).casefold(), visible(grade).casefold()


def _naming(profile: Profile) -> dict[str, str]:
    return {"name": profile.name, "grade": profile.grade}
