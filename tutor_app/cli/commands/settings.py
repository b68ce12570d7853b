"""`pandu settings`."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.session.preferences import load_preferences, save_preferences

_GUESSES = Text(
    "Siswa boleh melihat tebakan saat model tidak yakin",
    "Students may see a guess that the model is not sure of",
)
_CONTACT = Text(
    "Kontak sekolah untuk siswa yang perlu bantuan", "The school's contact for a child in trouble"
)
_CONTACT_HELP = Text(f'{_CONTACT.id}; "" menghapusnya.', f'{_CONTACT.en}; "" removes it.')
_MODEL_HINTS = Text("Tempat petunjuk model di laptop ini", "The model's hint on this laptop")
_MODEL_HELP = Text(
    f"{_MODEL_HINTS.id}: didahulukan (lead), hanya jika diminta (follow), atau menurut hasil "
    "penilaiannya (rated).",
    f"{_MODEL_HINTS.en}: it leads, it follows on request, or it goes as it was rated.",
)


class ModelHints(StrEnum):
    LEAD = "lead"
    FOLLOW = "follow"
    RATED = "rated"


_LEADS = {ModelHints.LEAD: True, ModelHints.FOLLOW: False, ModelHints.RATED: None}


def settings(
    guesses: Annotated[
        bool | None, typer.Option("--guesses/--no-guesses", help=f"{_GUESSES}.")
    ] = None,
    contact: Annotated[str | None, typer.Option("--contact", help=str(_CONTACT_HELP))] = None,
    model_hints: Annotated[
        ModelHints | None, typer.Option("--model-hints", help=str(_MODEL_HELP))
    ] = None,
) -> None:
    preferences = load_preferences()
    if guesses is not None:
        save_preferences(preferences := replace(preferences, guesses=guesses))
    if contact is not None:
        save_preferences(preferences := replace(preferences, contact=one_line(contact)))
    if model_hints is not None:
        save_preferences(preferences := replace(preferences, model_leads=_LEADS[model_hints]))
    print(f"{_GUESSES}: {Text('ya', 'yes') if preferences.guesses else Text('tidak', 'no')}")
    if preferences.contact:
        print(f"{_CONTACT}: {one_line(preferences.contact)}")
    if preferences.model_leads is not None:
        leads, follows = Text("didahulukan", "leads"), Text("hanya jika diminta", "on request only")
        print(f"{_MODEL_HINTS}: {leads if preferences.model_leads else follows}")
