"""Bringing back a profile that a student deleted or merged away, or that the teacher removed."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from curriculum.problems import UnusableFile
from curriculum.text.class_names import class_name, class_order
from curriculum.text.language import Text
from tutor_app.authoring.classes.editing import OwnList, changing_list, in_brief
from tutor_app.progress.events import Event, Kind
from tutor_app.progress.log import Log, event_of
from tutor_app.progress.profiles import PROFILE_KINDS, every_profile
from tutor_app.store.class_lists import class_lists
from tutor_app.sync.batches import ENDING, read_batch
from tutor_app.sync.folder import Drive

_REMOVED = Text("dikeluarkan guru", "removed by the teacher")
_DELETED = Text("dihapus di laptop", "deleted on a laptop")


@dataclass(frozen=True, slots=True)
class Lost:
    id: str
    name: str
    grade: str
    merged_into: str = ""
    """A name. Most merges are rightful claims, so none is undone along with a whole class."""
    events: tuple[str, ...] = ()
    """Those to take back. A student on the teacher's list has none."""

    @property
    def how(self) -> Text:
        if name := self.merged_into:
            return Text(f"digabung ke {name}", f"merged into {name}")
        return _DELETED if self.events else _REMOVED


def lost_profiles(drives: Sequence[Drive], problems: list[Text]) -> list[Lost]:
    """All that this computer and these drives know of. The merged ones come last."""
    events = _profile_events(drives, problems)
    lists = class_lists([b for drive in drives for b in drive.bundles(problems).values()], problems)
    owners = {id_: profile for profile in every_profile(events, lists) for id_ in profile.ids}
    own = OwnList().students.values()
    keepers = {id_: student.name for student in own for id_ in student.merged}
    lost = [Lost(s.id, s.name, s.grade, keepers.get(s.id, "")) for s in own if s.removed]
    endings = [event for event in events if event.kind in (Kind.DELETE, Kind.MERGE)]
    namings = [event for event in events if event.kind in (Kind.CREATE, Kind.RENAME)]
    for profile in every_profile(namings, lists):
        owner = owners[profile.id]
        if not profile.listed and (owner.id != profile.id or owner.deleted):
            # Another laptop may have merged it away under the id of one that it had taken over.
            undo = [event.id for event in endings if event.profile == profile.id] or [
                event.id for event in endings if event.profile in owner.merged
            ]
            into, grade = "" if owner.id == profile.id else owner.name, class_name(profile.grade)
            lost.append(Lost(profile.id, profile.name, grade, into, tuple(undo)))
    return sorted(lost, key=lambda p: (bool(p.merged_into), class_order(p.grade), p.name, p.id))


def restore(profiles: Sequence[Lost]) -> Text:
    with changing_list() as own:
        for profile in profiles:
            own.undone.update(profile.events)
            if profile.id in own.students:
                own.bring_back(profile.id)
    who = in_brief([f"{profile.name} ({profile.grade})" for profile in profiles])
    return Text(f"Dipulihkan: {who.id}.", f"Restored: {who.en}.")


def _profile_events(drives: Sequence[Drive], problems: list[Text]) -> list[Event]:
    events = {event.id: event for event in Log().of_kinds(PROFILE_KINDS)}
    for path in (path for drive in drives for path in drive.files(drive.progress, ENDING)):
        try:
            events |= {r[0]: event_of(r) for r in read_batch(path).rows if r[4] in PROFILE_KINDS}
        except UnusableFile as refusal:
            problems.append(refusal.message)
    return sorted(events.values(), key=attrgetter("counter", "id"))
