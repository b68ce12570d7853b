"""Signing in where a teacher has listed the class: the class, the name, and any PIN."""

from collections.abc import Callable, Sequence
from functools import partial

from curriculum.problems import Refusal
from curriculum.text.class_names import class_name, class_order
from curriculum.text.language import Text
from tutor_app.progress.profiles import PIN_LENGTH, Profile, Roster
from tutor_app.ui.views import Blank, Choice, Done, Form, Menu, View, Way

type Start = Callable[[str], Menu]
"""Leads to the home screen of the profile with this id."""

PIN = Text("PIN", "PIN")
_CLAIM = Text("Profil lamamu", "Your old profile")
_PIN_BLANK = Blank(Text("PIN (4 angka)", "PIN (4 digits)"), PIN_LENGTH, secret=True)


def class_choices(roster: Roster, profiles: Sequence[Profile], start: Start) -> list[Choice]:
    classes: dict[str, list[Profile]] = {}
    for profile in sorted(profiles, key=lambda p: (class_order(p.grade), not p.listed)):
        classes.setdefault(class_name(profile.grade), []).append(profile)
    return [
        Choice(
            grade,
            partial(_names, roster, grade, members, start),
            Text(f"{len(members)} siswa", f"students: {len(members)}"),
        )
        for grade, members in classes.items()
    ]


def pin_form(roster: Roster, profile: Profile) -> Form:
    def submit(pin: str, again: str) -> Way:
        if pin.strip() != again.strip():
            raise Refusal(Text("Kedua PIN tidak sama. Ketik lagi.", "The two differ. Type again."))
        roster.set_pin(profile, pin.strip())
        saved = Text("PIN disimpan.", "The PIN is saved.")
        return lambda: Done(saved if pin.strip() else Text("Tanpa PIN.", "There is no PIN now."))

    lead = Text(
        "PIN mencegah teman iseng membuka profilmu. Jangan pakai PIN ponsel atau ATM. "
        "Kosongkan jika tidak mau memakai PIN.",
        "A PIN keeps classmates from playing with your profile. Do not use your phone's or your "
        "bank's. Leave it empty to have none.",
    )
    again = Blank(Text("Ketik sekali lagi", "Type it again"), PIN_LENGTH, secret=True)
    return Form(PIN, lead, [_PIN_BLANK, again], submit)


def _names(roster: Roster, grade: str, members: list[Profile], start: Start) -> Menu:
    unlisted = Text("tidak ada di daftar guru", "not on the teacher's list")
    choices = [
        Choice(p.name, partial(_entering, roster, p, start), "" if p.listed else unlisted)
        for p in members
    ]
    heading = Text(f"Pandu · kelas {grade}", f"Pandu · class {grade}")
    return Menu(heading, Text("Siapa namamu?", "What is your name?"), choices, passing=True)


def _entering(roster: Roster, profile: Profile, start: Start) -> View:
    def enter() -> Menu:
        roster.enter(profile)
        return start(profile.id)

    def check(pin: str) -> Way:
        if not profile.opens_with(pin.strip()):
            raise Refusal(
                Text(
                    "PIN salah. Jika lupa, minta gurumu menghapusnya.",
                    "That PIN is wrong. If you have forgotten it, ask your teacher to clear it.",
                )
            )
        return enter

    if profile.pin:
        lead = Text(f"Halo, {profile.name}! Ketik PIN-mu.", f"Hello, {profile.name}! Your PIN?")
        return Form(PIN, lead, [_PIN_BLANK], check)
    if roster.is_new(profile) and (old := roster.unlisted(like=profile)):
        return _claiming(roster, profile, old, enter)
    return enter()


def _claiming(roster: Roster, profile: Profile, old: list[Profile], enter: Way) -> Menu:
    def claim(other: Profile) -> View:
        # The home screen takes this way again whenever the student comes back to it.
        if other in roster.unlisted(like=profile):
            roster.merge(other, into=profile)
        return enter()

    def confirm(other: Profile) -> Menu:
        lead = Text(
            f"Semua hasil belajar {other.name} ({other.grade}) pindah ke {profile.name}. "
            "Apakah profil itu milikmu?",
            f"All the progress of {other.name} ({other.grade}) moves to {profile.name}. "
            "Is that profile yours?",
        )
        choices = [
            Choice(Text("Bukan", "No"), partial(_claiming, roster, profile, old, enter)),
            Choice(Text("Ya, itu milikku", "Yes, it is mine"), partial(claim, other)),
        ]
        return Menu(_CLAIM, lead, choices, passing=True)

    lead = Text(
        f"Halo, {profile.name}! Pernah belajar di Pandu dengan profil lain? Pilih profil itu, "
        "agar hasil belajarmu ikut.",
        f"Hello, {profile.name}! Have you used Pandu under another profile? Choose it, and your "
        "progress comes with you.",
    )
    choices = [Choice(Text("Belum, mulai dari awal", "No, start afresh"), enter)]
    choices += [
        Choice(other.name, partial(confirm, other), other.grade, begins_group=not at)
        for at, other in enumerate(old)
    ]
    return Menu(_CLAIM, lead, choices, passing=True)
