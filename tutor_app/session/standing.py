"""Whether a model's hint leads, or waits to be asked for."""

from pathlib import Path

from tutor_app.session.preferences import Preferences
from tutor_app.store.models import own_model
from tutor_app.store.rating import rating_of
from tutor_app.tutoring.lesson import Standing


def standing_of(model: Path, preferences: Preferences, *, named: bool = False) -> Standing:
    """Whoever names a model, or opens another than the laptop's own, is trying it on purpose."""
    rating, decided = rating_of(model), preferences.model_leads
    if named or model != own_model():
        return Standing(True, rating.record)
    return Standing(rating.leads if decided is None else decided, rating.record)
