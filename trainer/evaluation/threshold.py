"""When a model may say that it is sure: only where the evidence leaves little room for luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from scipy.stats import beta

from curriculum.prompts.measured import Tally
from trainer.evaluation.answers import Answer
from trainer.evaluation.exam import is_from_starter

TARGET = 0.8
"""The share of sure answers that must be right."""
CANDIDATES = (0.6, 0.75, 0.9, 0.97)
"""Fixed before any answer is seen. Each one more asks more evidence of all the others."""
_RISK = 0.05


class Finding(StrEnum):
    HOLDS = "holds"
    NOT_SHOWN = "not shown"
    STARTER_ONLY = "starter only"
    """It would hold if starter items could vouch for it by themselves."""
    FAILS_OUTSIDE = "fails outside"


@dataclass(frozen=True, slots=True)
class Threshold:
    finding: Finding
    fitted: float | None
    """On the reserved items, whether or not it then held."""
    reserved: int
    """How many of them there were to fit on."""

    @property
    def value(self) -> float | None:
        return self.fitted if self.finding == Finding.HOLDS else None


def choose_threshold(reserved: Sequence[Answer], outside: Sequence[Answer]) -> Threshold:
    """Fit on the reserved items. Outside ones can confirm the result or withdraw it, never move it.

    One writer and a few templates made the starter bank, and a tuned model learns their habits.
    So its items vouch only together with outside ones. All the answers are to unrelated items.
    """
    count, fitted = sum(answer.confidence is not None for answer in reserved), _fit(reserved)
    if fitted is not None and outside:
        holds = _is_shown(at_least(fitted, outside), _RISK)
        return Threshold(Finding.HOLDS if holds else Finding.FAILS_OUTSIDE, fitted, count)
    own = [answer for answer in reserved if not is_from_starter(answer.item)]
    if not outside and (on_own := _fit(own)) is not None:
        return Threshold(Finding.HOLDS, on_own, count)
    return Threshold(Finding.NOT_SHOWN if fitted is None else Finding.STARTER_ONLY, fitted, count)


def at_least(confidence: float, answers: Sequence[Answer]) -> Tally:
    """How often the answers of this confidence or more were right."""
    sure = [a.right for a in answers if a.confidence is not None and a.confidence >= confidence]
    return Tally(sum(sure), len(sure))


def lower_bound(tally: Tally, risk: float) -> float:
    """Clopper and Pearson's: a lower true share would give so good a tally less than `risk`."""
    return float(beta.ppf(risk, tally.count, tally.total - tally.count + 1)) if tally.count else 0.0


def _fit(answers: Sequence[Answer]) -> float | None:
    """The candidates share the risk, so that trying several gives luck no more room than one."""
    risk = _RISK / len(CANDIDATES)
    return next((c for c in CANDIDATES if _is_shown(at_least(c, answers), risk)), None)


def _is_shown(tally: Tally, risk: float) -> bool:
    return lower_bound(tally, risk) >= TARGET
