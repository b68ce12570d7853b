"""The first screen, and a student's own settings."""

from collections.abc import Callable
from functools import partial

from curriculum.text.language import Text
from tutor_app.progress.profiles import LONGEST_GRADE, LONGEST_NAME, Profile
from tutor_app.session.classroom import Classroom
from tutor_app.ui.student.class_list import PIN, class_choices, pin_form
from tutor_app.ui.student.subjects import opening_menu, study_choices
from tutor_app.ui.student.tryouts import tryout_choices
from tutor_app.ui.views import TO_THE_START, Blank, Choice, Done, Form, Menu, Way

_NEW = Text("Siswa baru", "New student")
_NOT_LISTED = Text("jika namamu tidak ada di daftar", "if your name is not listed")
_WHICH_CLASS = Text("Halo! Kamu di kelas berapa?", "Hello! Which class are you in?")
_SETTINGS = Text("Profil dan tampilan", "Profile and display")
_RENAME = Text("Ganti nama atau kelas", "Change name or class")
_MERGE = Text("Gabungkan dengan profil lain", "Merge with another profile")
_DELETE = Text("Hapus profil ini", "Delete this profile")
_CANCEL = Choice(Text("Tidak, batal", "No, cancel"), lambda: Done(back=1))


def who_is_studying(classroom: Classroom) -> Menu:
    classroom.sign_out()

    def create(name: str, grade: str) -> Way:
        return partial(_start, classroom, classroom.roster.create(name, grade).id)

    profiles = classroom.roster.profiles()
    new = Choice(_NEW, lambda: _form(_NEW, create), Text("buat profil", "make a profile"))
    if any(profile.listed for profile in profiles):
        classes = class_choices(classroom.roster, profiles, partial(_start, classroom))
        new = Choice(_NEW, new.way, _NOT_LISTED, begins_group=True)
        return Menu("Pandu", _WHICH_CLASS, [*classes, new], syncs=True)
    students = [
        Choice(profile.name, partial(_start, classroom, profile.id), _class_of(profile))
        for profile in profiles
    ]
    lead = Text("Halo! Siapa yang belajar sekarang?", "Hello! Who is studying now?")
    if not students:
        lead = Text(
            "Halo! Pandu menemanimu belajar dan berlatih. Kalau jawabanmu belum tepat, Pandu "
            "memberi petunjuk, lalu kamu coba lagi.\n\nMulailah dengan membuat profilmu.",
            "Hello! Pandu helps you learn and practise. If your answer is not right yet, Pandu "
            "gives a hint, and you try again.\n\nStart by making your profile.",
        )
    return Menu("Pandu", lead, [new, *students], start=min(1, len(students)), syncs=True)


def _form(
    heading: Text, submit: Callable[[str, str], Way], name: str = "", grade: str = ""
) -> Form:
    lead = Text(
        "Tulis nama panggilan dan kelasmu. Tidak perlu kata sandi.",
        "Write your nickname and your class. There is no password.",
    )
    blanks = (
        Blank(Text("Nama panggilan", "Nickname"), LONGEST_NAME, name),
        Blank(Text("Kelas (misalnya 7B)", "Class (such as 7B)"), LONGEST_GRADE, grade),
    )
    return Form(heading, lead, blanks, submit)


def _start(classroom: Classroom, profile_id: str) -> Menu:
    home = partial(_home, classroom, profile_id)
    if (chapter := classroom.opening) and chapter in classroom.library.chapters:
        return opening_menu(classroom, classroom.sign_in(profile_id), chapter, home)
    return home()


def _home(classroom: Classroom, profile_id: str) -> Menu:
    student = classroom.sign_in(profile_id)
    profile = student.profile
    choices, start = study_choices(classroom, student)
    choices += [
        Choice(_SETTINGS, partial(_settings, classroom, profile_id), begins_group=True),
        Choice(Text("Ganti siswa", "Change student"), lambda: Done(back=TO_THE_START)),
        # Last, so that the released numbers of `--plain` stay as they are.
        *tryout_choices(classroom, student),
    ]
    name = profile.name
    lead = Text(f"Halo, {name}! Mau belajar apa hari ini?", f"Hello, {name}! What will you study?")
    if not classroom.library.chapters:
        lead = Text(
            f"Halo, {name}! Belum ada soal di laptop ini.",
            f"Hello, {name}! There are no questions on this laptop yet.",
        )
    return Menu(f"Pandu · {_label(profile)}", lead, choices, start, syncs=True)


def _settings(classroom: Classroom, profile_id: str) -> Menu:
    profile, roster = classroom.sign_in(profile_id).profile, classroom.roster
    english = str(_SETTINGS) == _SETTINGS.en

    def prefer(**choices: bool) -> Done:
        roster.prefer(profile, **choices)
        return Done()

    def rename(name: str, grade: str) -> Way:
        roster.rename(profile, name, grade)
        return lambda: Done(Text("Profilmu sudah diubah.", "Your profile has been changed."))

    colours = Text("terang", "light") if profile.light else Text("gelap", "dark")
    choices = [
        Choice(Text("Warna layar", "Colours"), lambda: prefer(light=not profile.light), colours),
        Choice(
            "Bahasa / Language", lambda: prefer(english=not english), Text("Indonesia", "English")
        ),
    ]
    merging = Choice(_MERGE, partial(_merging, classroom, profile), begins_group=True)
    if profile.listed:
        state = Text("dipakai", "in use") if profile.pin else Text("tidak ada", "none")
        choices += [Choice(PIN, partial(pin_form, roster, profile), state), merging]
    else:
        choices += [
            Choice(_RENAME, lambda: _form(_RENAME, rename, profile.name, profile.grade)),
            merging,
            Choice(_DELETE, partial(_deleting, classroom, profile)),
        ]
    return Menu(_SETTINGS, _label(profile), choices)


def _merging(classroom: Classroom, profile: Profile) -> Menu | Done:
    def merge(other: Profile) -> Done:
        classroom.roster.merge(other, into=profile)
        return Done(Text("Kedua profil sudah digabung.", "The two profiles are now one."), back=2)

    def confirm(other: Profile) -> Menu:
        ours, theirs = _label(profile), _label(other)
        lead = Text(
            f"Semua hasil belajar {theirs} pindah ke {ours}. Hanya guru yang bisa membatalkannya. "
            "Apakah kedua profil ini milikmu?",
            f"All the progress of {theirs} moves to {ours}. Only a teacher can undo this. "
            "Are both profiles yours?",
        )
        yes = Choice(Text("Ya, gabungkan", "Yes, merge them"), partial(merge, other))
        return Menu(_MERGE, lead, [_CANCEL, yes])

    others = [
        Choice(other.name, partial(confirm, other), _class_of(other))
        for other in classroom.roster.unlisted(like=profile)
    ]
    if not others:
        return Done(Text("Tidak ada profil lain di laptop ini.", "There is no other profile here."))
    return Menu(_MERGE, Text("Mana profilmu yang satu lagi?", "Which is your other one?"), others)


def _deleting(classroom: Classroom, profile: Profile) -> Menu:
    def delete() -> Done:
        classroom.roster.delete(profile)
        return Done(Text("Profil sudah dihapus.", "The profile has been deleted."), TO_THE_START)

    lead = Text(
        f"Hapus {_label(profile)}? Hanya guru yang bisa memulihkannya.",
        f"Delete {_label(profile)}? Only a teacher can restore it.",
    )
    return Menu(_DELETE, lead, [_CANCEL, Choice(Text("Ya, hapus", "Yes, delete it"), delete)])


def _class_of(profile: Profile) -> Text:
    return Text(f"kelas {profile.grade}", f"class {profile.grade}")


def _label(profile: Profile) -> str:
    return f"{profile.name} ({_class_of(profile)})"
