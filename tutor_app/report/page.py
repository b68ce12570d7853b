"""The report as one printable page, which needs no network and runs no script."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import batched

from jinja2 import Environment, PackageLoader, StrictUndefined

from curriculum.text.class_names import class_order
from curriculum.text.language import Text
from curriculum.text.numbers import percent
from curriculum.text.terminal import printable
from tutor_app.progress.events import now
from tutor_app.progress.profiles import Profile
from tutor_app.report.findings import ChapterResult, Findings
from tutor_app.report.mark_tables import AVERAGE_RULE, MARK_SHEET, UNLISTED, labelled, task_kind
from tutor_app.report.marks import BELOW, MarkSheet, task_name
from tutor_app.report.table import Table
from tutor_app.report.tables import class_of
from tutor_app.store.chapters import full_name, natural_order

_ACROSS = 7
"""The chapters that fit across an upright A4 page."""
_MARKS_ACROSS = 14


@dataclass(frozen=True, slots=True)
class _Grid:
    grade: str
    chapters: list[str]
    students: list[tuple[str, list[ChapterResult | None]]]


@dataclass(frozen=True, slots=True)
class _Column:
    code: str
    name: str
    kind: Text
    at: int
    """Its place among the sheet's tasks."""


def page_of(tables: Mapping[str, Table], findings: Findings) -> bytes:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    environment.globals["percent"] = percent
    page = environment.get_template("page.html").render(
        tables=tables,
        grids=_grids(findings),
        findings=findings,
        options=findings.options,
        mark_pages=[(sheet, part) for sheet in findings.sheets for part in _columns(sheet)],
        below=BELOW,
        average_rule=AVERAGE_RULE,
        unlisted=UNLISTED,
        mark_sheet=MARK_SHEET,
        stuck=sum(any(s.stuck for s in own.values()) for own in findings.results.values()),
        date=now().date().isoformat(),
        t=lambda indonesian, english: str(Text(indonesian, english)),
    )
    return page.encode()


def _columns(sheet: MarkSheet) -> list[tuple[_Column, ...]]:
    """In as many parts as it takes to fit the paper."""
    columns = (
        _Column(code, printable(task_name(task)), task_kind(task), at)
        for at, (code, task) in enumerate(labelled(sheet))
    )
    return list(batched(columns, _MARKS_ACROSS)) or [()]


def _grids(findings: Findings) -> list[_Grid]:
    """For each class, its students against the chapters that any of them has begun."""
    classes = defaultdict[str, list[Profile]](list)
    for profile in findings.results:
        classes[class_of(profile)].append(profile)
    grids = []
    for grade in sorted(classes, key=class_order):
        own = [(printable(p.name), findings.results[p]) for p in classes[grade]]
        begun = sorted({chapter for _, found in own for chapter in found}, key=natural_order)
        for chapters in list(batched(begun, _ACROSS)) or [()]:
            rows = [(name, [found.get(chapter) for chapter in chapters]) for name, found in own]
            grids.append(_Grid(grade, [printable(full_name(c)) for c in chapters], rows))
    return grids
