"""Every released name that has since moved, and the import hook that keeps it working.

Pandu's own code never uses these names. When you move or rename something that a release had, add
a line to `MOVED`; `tests/released` fails until you do.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# The four kinds of line, each with the released name on the left:
#     "a.package": "b.package"          with all its modules, unless one has its own line
#     "a.module:Name": "b.module:New"
#     "a.module:Class.field": "new_field"
#     "a.module:function(argument)": "new_argument"
MOVED: dict[str, str] = {
    "curriculum.bank": "curriculum.items.bank",
    "curriculum.check": "curriculum.checks.faults",
    "curriculum.home": "curriculum.storage.home",
    "curriculum.item": "curriculum.items.item",
    "curriculum.item:LETTERS": "curriculum.items.options:LETTERS",
    "curriculum.item:MAX_OPTIONS": "curriculum.items.options:MAX_OPTIONS",
    "curriculum.item:MIN_OPTIONS": "curriculum.items.options:MIN_OPTIONS",
    "curriculum.item:join_question": "curriculum.items.options:join_question",
    "curriculum.item:lettered": "curriculum.items.options:lettered",
    "curriculum.item:split_question": "curriculum.items.options:split_question",
    "curriculum.language": "curriculum.text.language",
    "curriculum.leak": "curriculum.checks.leak",
    "curriculum.marking": "curriculum.items.marking",
    "curriculum.marking:comparable": "curriculum.text.comparison:comparable",
    "curriculum.marking:without_case": "curriculum.text.comparison:without_case",
    "curriculum.measured": "curriculum.prompts.measured",
    "curriculum.packs.manifest:NEWER": "curriculum.storage.versioned:NEWER",
    "curriculum.packs.manifest:Unsound": "curriculum.problems:UnusableFile",
    "curriculum.prompt": "curriculum.prompts.format_1",
    "curriculum.readers.blocks": "curriculum.readers.papers.blocks",
    "curriculum.readers.cells": "curriculum.readers.formats.cells",
    "curriculum.readers.delimited": "curriculum.readers.formats.delimited",
    "curriculum.readers.equations": "curriculum.readers.formats.equations",
    "curriculum.readers.gift": "curriculum.readers.formats.gift",
    "curriculum.readers.headerless": "curriculum.readers.tables.headerless",
    "curriculum.readers.key_list": "curriculum.readers.papers.key_list",
    "curriculum.readers.keys:Habit": "curriculum.readers.keys:KeyStyle",
    "curriculum.readers.keys:chosen_option(habit)": "key_style",
    "curriculum.readers.keys:habit_of": "curriculum.readers.keys:key_style_of",
    "curriculum.readers.layouts": "curriculum.readers.tables.layouts",
    "curriculum.readers.lines": "curriculum.readers.papers.lines",
    "curriculum.readers.notation:from_html(album)": "picture_store",
    "curriculum.readers.ods": "curriculum.readers.formats.ods",
    "curriculum.readers.open_question": "curriculum.readers.papers.open_question",
    "curriculum.readers.option_rows": "curriculum.readers.tables.option_rows",
    "curriculum.readers.own_workbook": "curriculum.readers.tables.own_workbook",
    "curriculum.readers.own_workbook:without_own_sheets(album)": "picture_store",
    "curriculum.readers.package": "curriculum.readers.formats.package",
    "curriculum.readers.paper": "curriculum.readers.papers.paper",
    "curriculum.readers.passages": "curriculum.readers.papers.passages",
    "curriculum.readers.pdf": "curriculum.readers.formats.pdf",
    "curriculum.readers.pdf_rows": "curriculum.readers.formats.pdf_rows",
    "curriculum.readers.pdf_streams": "curriculum.readers.formats.pdf_streams",
    "curriculum.readers.pictures:Album": "curriculum.readers.pictures:PictureStore",
    "curriculum.readers.pictures:mentions_picture": "curriculum.checks.pictures:mentions_picture",
    "curriculum.readers.pictures:needs_picture": "curriculum.checks.pictures:needs_picture",
    "curriculum.readers.records": "curriculum.readers.formats.records",
    "curriculum.readers.rows": "curriculum.readers.tables.rows",
    "curriculum.readers.settle": "curriculum.readers.validation.items",
    "curriculum.readers.settle:Duplicate": "curriculum.problems:Duplicate",
    "curriculum.readers.settle:settle": "curriculum.readers.validation.items:validate",
    "curriculum.readers.settle:settle(album)": "picture_store",
    "curriculum.readers.source:Source.__init__(album)": "picture_store",
    "curriculum.readers.source:Source.album": "picture_store",
    "curriculum.readers.symbol_fonts": "curriculum.readers.formats.symbol_fonts",
    "curriculum.readers.table": "curriculum.readers.tables.table",
    "curriculum.readers.table_lines": "curriculum.readers.tables.table_lines",
    "curriculum.readers.tidy": "curriculum.readers.validation.tidy",
    "curriculum.readers.validation.teaching:typed_key": (
        "curriculum.readers.validation.kinds:typed_key"
    ),
    "curriculum.readers.tidy:tidy(album)": "picture_store",
    "curriculum.readers.tuning": "curriculum.readers.tables.tuning",
    "curriculum.readers.word": "curriculum.readers.formats.word",
    "curriculum.readers.word_numbering": "curriculum.readers.formats.word_numbering",
    "curriculum.readers.xls": "curriculum.readers.formats.xls",
    "curriculum.readers.xlsx": "curriculum.readers.formats.xlsx",
    "curriculum.reply": "curriculum.prompts.reply",
    "curriculum.saving": "curriculum.storage.files",
    "curriculum.saving:too_new": "curriculum.storage.versioned:NewerFormat",
    "curriculum.shuffle": "curriculum.items.shuffle",
    "curriculum.similar": "curriculum.checks.similar",
    "curriculum.starter.review:Chapter": "curriculum.items.chapter:Chapter",
    "curriculum.starter.shipped:starter_topic": "curriculum.items.subjects:subject_name",
    "curriculum.terms": "curriculum.text.terms",
    "curriculum.words": "curriculum.text.words",
    "trainer.data.course": "trainer.data.dataset",
    "trainer.data.course:Course": "trainer.data.dataset:Dataset",
    "trainer.data.course:plan_course": "trainer.data.dataset:plan_dataset",
    "trainer.evaluation.sitting": "trainer.evaluation.answers",
    "trainer.plan:Plan.__init__(course)": "dataset",
    "trainer.plan:Plan.course": "dataset",
    "trainer.training.loop:Loop.__init__(course)": "dataset",
    "trainer.training.loop:Loop.course": "dataset",
    "trainer.training.state:Snapshot.__init__(standing)": "progress",
    "trainer.training.state:Snapshot.standing": "progress",
    "trainer.training.state:Standing": "trainer.training.state:Progress",
    "trainer.training.step:Outcome": "trainer.training.step:StepResult",
    "tutor_app.advice": "tutor_app.tutoring.advice",
    "tutor_app.bank_drafting": "tutor_app.authoring.bank_drafting",
    "tutor_app.bank_wording": "tutor_app.authoring.bank_wording",
    "tutor_app.class_report": "tutor_app.report",
    "tutor_app.class_report.findings:Findings.__init__(standings)": "results",
    "tutor_app.class_report.findings:Findings.standings": "results",
    "tutor_app.class_report.findings:Standing": "tutor_app.report.findings:ChapterResult",
    "tutor_app.class_report.tables:Cell": "tutor_app.report.table:Cell",
    "tutor_app.class_report.tables:state_of(standing)": "result",
    "tutor_app.classroom": "tutor_app.session.classroom",
    "tutor_app.commands": "tutor_app.cli.commands",
    "tutor_app.commands.catalogue": "tutor_app.cli.catalogue",
    "tutor_app.commands.telling": "tutor_app.cli.console",
    "tutor_app.commands.telling:bar": "tutor_app.cli.progress_bar:bar",
    "tutor_app.commands.upkeep": "tutor_app.cli.commands.maintenance",
    "tutor_app.commands.usb:sync_before_opening": "tutor_app.cli.syncing:sync_before_opening",
    "tutor_app.drafting": "tutor_app.authoring.drafting",
    "tutor_app.drafting:Outcome": "tutor_app.authoring.drafting:DraftResult",
    "tutor_app.drive": "tutor_app.sync",
    "tutor_app.drive.folder:Drive.parcels": "bundles",
    "tutor_app.drive.laptops:leave_card(holdings)": "inventory",
    "tutor_app.drive.loading:Stock.load(parcels)": "bundles",
    "tutor_app.drive.loading:Stock.parcels": "bundles",
    "tutor_app.engine.model:Model.option_probabilities(question)": "request",
    "tutor_app.engine.model:Model.read(question)": "request",
    "tutor_app.engine.model:Model.reply(question)": "request",
    "tutor_app.engine.model:Model.stream(question)": "request",
    "tutor_app.engine.model_file:choose_model": "tutor_app.store.models:choose_model",
    "tutor_app.engine.model_file:model_refusal": "curriculum.problems:UnusableFile",
    "tutor_app.engine.process:EngineProcess.option_probabilities(question)": "request",
    "tutor_app.engine.process:EngineProcess.read(question)": "request",
    "tutor_app.engine.process:EngineProcess.stream(question)": "request",
    "tutor_app.engine.process:ModelProcess": "tutor_app.store.models:ModelProcess",
    "tutor_app.engine:Engine.option_probabilities(question)": "request",
    "tutor_app.engine:Engine.read(question)": "request",
    "tutor_app.engine:Engine.stream(question)": "request",
    "tutor_app.guessing": "tutor_app.tutoring.guessing",
    "tutor_app.guru": "tutor_app.ui.teacher",
    "tutor_app.guru.desk": "tutor_app.ui.teacher.menu_state",
    "tutor_app.guru.desk:Desk": "tutor_app.ui.teacher.menu_state:MenuState",
    "tutor_app.guru.desk:changing_desk": "tutor_app.ui.teacher.menu_state:changing_menu_state",
    "tutor_app.guru.desk:load_desk": "tutor_app.ui.teacher.menu_state:load_menu_state",
    "tutor_app.installed": "tutor_app.store",
    "tutor_app.installed.changes:Outcome": "tutor_app.store.changes:InstallResult",
    "tutor_app.installed.contents:held_parcel": "tutor_app.store.contents:installed_bundle",
    "tutor_app.installed.copying:flush_folder": "curriculum.storage.files:flush_folder",
    "tutor_app.installed.copying:rename": "curriculum.storage.files:rename",
    "tutor_app.installed.holdings": "tutor_app.store.inventory",
    "tutor_app.installed.holdings:Holdings": "tutor_app.store.inventory:Inventory",
    "tutor_app.installed.holdings:commit(holdings)": "inventory",
    "tutor_app.installed.holdings:holdings_path": "tutor_app.store.inventory:inventory_path",
    "tutor_app.installed.holdings:load_holdings": "tutor_app.store.inventory:load_inventory",
    "tutor_app.installed.parcel": "tutor_app.store.bundle",
    "tutor_app.installed.parcel:Parcel": "tutor_app.store.bundle:Bundle",
    "tutor_app.installed.parcel:deliver(parcel)": "bundle",
    "tutor_app.installed.parcel:lack_of_room(parcels)": "bundles",
    "tutor_app.installed.parcel:open_parcel": "tutor_app.store.bundle:open_bundle",
    "tutor_app.installed.parcel:parcel_of": "tutor_app.store.bundle:bundle_of",
    "tutor_app.installed.plan:Change.__init__(parcel)": "bundle",
    "tutor_app.installed.plan:Change.parcel": "bundle",
    "tutor_app.installed.plan:Plan.__init__(holdings)": "inventory",
    "tutor_app.installed.plan:Plan.holdings": "inventory",
    "tutor_app.installed.plan:make_plan(parcels)": "bundles",
    "tutor_app.kit.carrying:Cargo": "tutor_app.kit.carrying:KitCopy",
    "tutor_app.kit.start": "tutor_app.cli.launcher",
    "tutor_app.lesson": "tutor_app.tutoring.lesson",
    "tutor_app.lesson:Mode": "tutor_app.progress.events:Mode",
    "tutor_app.library.index:numbers_term": "tutor_app.library.indexing:numbers_term",
    "tutor_app.library.index:stem_term": "tutor_app.library.indexing:stem_term",
    "tutor_app.library.shelves": "tutor_app.library.skills",
    "tutor_app.library.shelves:Chapter": "curriculum.items.chapter:Chapter",
    "tutor_app.library.shelves:chapter_name": "tutor_app.store.chapters:chapter_name",
    "tutor_app.library.shelves:full_name": "tutor_app.store.chapters:full_name",
    "tutor_app.library.shelves:natural_order": "tutor_app.store.chapters:natural_order",
    "tutor_app.library.shelves:subject": "tutor_app.store.chapters:subject",
    "tutor_app.opening": "tutor_app.ui.opening",
    "tutor_app.packs": "tutor_app.store.packs",
    "tutor_app.pictures": "tutor_app.ui.pictures",
    "tutor_app.plain": "tutor_app.ui.plain",
    "tutor_app.preferences": "tutor_app.session.preferences",
    "tutor_app.progress.events:revision": "curriculum.items.item:revision",
    "tutor_app.screens": "tutor_app.ui.screens",
    "tutor_app.screens.app:TutorApp.screen_for(place)": "view",
    "tutor_app.screens.forms:AskingScreen": "tutor_app.ui.screens.asking:AskingScreen",
    "tutor_app.screens.lesson:LessonScreen.__init__(round_)": "problem_set",
    "tutor_app.screens.lesson_view:CardView": "tutor_app.ui.screens.cards:CardView",
    "tutor_app.screens.lesson_view:Pictures": "tutor_app.ui.screens.pictures:Pictures",
    "tutor_app.screens.walking": "tutor_app.ui.screens.navigation",
    "tutor_app.screens.walking:WalkingApp": "tutor_app.ui.screens.navigation:NavigationApp",
    "tutor_app.screens.walking:WalkingApp.screen_for(place)": "view",
    "tutor_app.signing": "tutor_app.authoring.signing",
    "tutor_app.single_answer": "tutor_app.cli.single_answer",
    "tutor_app.starting": "tutor_app.cli.starting",
    "tutor_app.student": "tutor_app.session.student",
    "tutor_app.student:Fault": "tutor_app.progress.flags:Fault",
    "tutor_app.student:Part": "tutor_app.progress.flags:Part",
    "tutor_app.student:ROUND": "tutor_app.session.student:PROBLEM_SET_SIZE",
    "tutor_app.terminal": "curriculum.text.terminal",
    "tutor_app.tour": "tutor_app.ui.student",
    "tutor_app.tour.asides": "tutor_app.ui.student.lesson_menus",
    "tutor_app.tour.asides:COMPLAINTS": "tutor_app.progress.flags:COMPLAINTS",
    "tutor_app.tour.moves:moves(round_)": "problem_set",
    "tutor_app.tour.places": "tutor_app.ui.views",
    "tutor_app.tour.places:Place": "tutor_app.ui.views:View",
    "tutor_app.tour.places:Round": "tutor_app.ui.views:ProblemSet",
    "tutor_app.tour.rounds": "tutor_app.ui.student.problem_sets",
    "tutor_app.wording": "tutor_app.ui.wording",
}


def present_name(module: str) -> str:
    package, _, last = module.rpartition(".")
    return MOVED.get(module) or (f"{present_name(package)}.{last}" if package else module)


class _Finder:
    def __init__(self) -> None:
        self._old_names: dict[str, dict[str, str]] = {}
        for released, present in MOVED.items():
            module, _, name = released.partition(":")
            if name:
                self._old_names.setdefault(present_name(module), {})[name] = present

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if (present := present_name(name)) != name:
            from importlib.util import find_spec

            if (spec := find_spec(present)) is None:
                return None
            is_package = spec.submodule_search_locations is not None
            return ModuleSpec(name, _Alias(present, str(spec.origin)), is_package=is_package)
        if name in self._old_names and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _WithOldNames(name, str(spec.origin), self._old_names[name])
            return spec
        return None


class _Alias(SourceFileLoader):
    """An old module is the new one itself. An old package is empty, and only holds old modules."""

    def exec_module(self, module: ModuleType) -> None:
        if not hasattr(module, "__path__"):
            sys.modules[module.__name__] = import_module(self.name)

    def get_filename(self, name: str | None = None) -> str:
        """Whichever name is asked for, so that `python -m old.module` finds the code too."""
        return self.path


class _WithOldNames(SourceFileLoader):
    def __init__(self, name: str, path: str, old_names: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = self._look_up
        for old, new in self._old_names.items():
            if ":" not in new:
                _keep_member(module, old, new)

    def _look_up(self, name: str) -> object:
        if name not in self._old_names:
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
        module, _, present = self._old_names[name].partition(":")
        return getattr(import_module(module), present)


def _keep_member(module: ModuleType, released: str, new: str) -> None:
    path, _, argument = released.removesuffix(")").partition("(")
    class_name, _, name = path.rpartition(".")
    owner = getattr(module, class_name) if class_name else module
    if argument:
        setattr(owner, name, _taking_keyword(getattr(owner, name), argument, new))
    elif callable(method := getattr(owner, new, None)):
        setattr(owner, name, method)
    else:
        setattr(
            owner, name, property(lambda it: getattr(it, new), lambda it, v: setattr(it, new, v))
        )


def _taking_keyword(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if old in keywords:
            keywords[new] = keywords.pop(old)
        return function(*arguments, **keywords)

    vars(call)["old_keywords"] = {**vars(call).get("old_keywords", {}), old: new}
    return call


sys.meta_path.insert(0, _Finder())
