"""The menu of classes: bringing names in, and the way to each class."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from curriculum.text.language import Text
from tutor_app.authoring.classes.editing import ON_ITS_WAY, OwnList, in_brief
from tutor_app.ui.teacher.assignments import assignment_choices
from tutor_app.ui.teacher.classes_editing import CLASS_BLANK, one_class
from tutor_app.ui.teacher.classes_restoring import RESTORE, restoring
from tutor_app.ui.teacher.keys import with_key
from tutor_app.ui.teacher.picker import Picker
from tutor_app.ui.teacher.steps import WAIT, page, working
from tutor_app.ui.views import Blank, Choice, Done, Form, Job, Menu, View, Way

if TYPE_CHECKING:
    from curriculum.readers.name_lists import NameList

CLASSES = Text("Kelas dan tugas", "Classes and assignments")
ABOUT_CLASSES = Text(
    "Boleh dilewati. Masukkan daftar nama, agar siswa tinggal memilih namanya, lalu beri tugas.",
    "Optional. Import the name lists, so that students just pick their name, and set assignments.",
)
_IMPORT = Text("Masukkan daftar nama (Excel atau CSV)", "Import a name list (Excel or CSV)")
_TYPE = Text("Ketik nama siswa", "Type students' names")
_PRIVATE = Text(
    "Hanya nama dan kelas yang dibawa flashdisk. NIS dan NISN tetap di komputer ini.",
    "Only names and classes go on the drive. NIS and NISN stay on this computer.",
)
_LONGEST_TYPING = 4_000


def classes() -> Menu:
    question = Text("Pilih berkas daftar namanya.", "Choose the name list.")
    suffixes = [".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt"]
    choices = [
        Choice(_IMPORT, Picker(_IMPORT, question, _reading, suffixes).places),
        Choice(_TYPE, _typing),
        Choice(RESTORE, restoring),
        *assignment_choices(),
    ]
    choices += [
        Choice(
            Text(f"Kelas {grade}", f"Class {grade}"),
            partial(one_class, grade),
            Text(f"{len(students)} siswa", f"students: {len(students)}"),
            begins_group=not at,
        )
        for at, (grade, students) in enumerate(OwnList().classes().items())
    ]
    return Menu(CLASSES, _PRIVATE, choices)


def _reading(path: Path) -> Job:
    def read() -> View:
        from curriculum.readers.name_lists import read_name_list

        names = read_name_list(path)
        if not (classless := [row.name for row in names.rows if not row.grade]):
            return _preview(names, "")
        who = in_brief(classless)
        lead = Text(
            f"Berkas ini tidak menyebut kelas {who.id}. Tulis kelasnya, atau kosongkan agar mereka "
            "dilewati.",
            f"This file gives no class for {who.en}. Write it, or leave it empty to skip them.",
        )
        return Form(_IMPORT, lead, [CLASS_BLANK], lambda grade: _shown(_preview(names, grade)))

    return working(_IMPORT, WAIT, lambda _: read())


def _typing() -> Form:
    def submit(grade: str, typed: str) -> Way:
        from curriculum.readers.name_lists import typed_names

        return _shown(_preview(typed_names([typed], grade), grade))

    lead = Text("Pisahkan nama dengan koma.", "Put a comma between the names.")
    names = Blank(Text("Nama (misalnya Ani Lestari, Budi)", "Names"), _LONGEST_TYPING)
    return Form(_TYPE, lead, [CLASS_BLANK, names], submit)


def _shown(menu: Menu) -> Way:
    return lambda: menu


def _preview(names: "NameList", grade: str) -> Menu:
    from tutor_app.authoring.classes.importing import import_names

    def save() -> Done:
        import_names(names, grade)
        return Done(Text(f"Daftar disimpan. {ON_ITS_WAY.id}", f"Saved. {ON_ITS_WAY.en}"))

    outcome = import_names(names, grade, dry_run=True)
    return page(
        CLASSES,
        Text("Periksa, lalu simpan.", "Check this, then save it."),
        [*outcome.lines, *(problem.text for problem in outcome.problems)],
        Choice(Text("Simpan", "Save"), lambda: with_key(lambda _: save())),
        Choice(Text("Batal", "Cancel"), Done),
    )
