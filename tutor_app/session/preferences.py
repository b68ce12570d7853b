"""What the teacher has decided for every student on this laptop."""

from dataclasses import asdict, dataclass
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home
from curriculum.text.language import Text


@dataclass(frozen=True, slots=True)
class Preferences:
    guesses: bool = True
    """A student who has tried may ask to see a guess that the model is not sure of."""
    contact: str = ""
    """Whom a child in trouble can turn to at this school."""
    model_leads: bool | None = None
    """Whether the model's hint leads on this laptop. None: as its rating says."""


def load_preferences() -> Preferences:
    path = preferences_path()
    try:
        return versioned.loads(checksummed.read(path), Preferences, path)
    except (FileNotFoundError, NotADirectoryError):
        return Preferences()
    except (OSError, ValueError):
        raise Refusal(
            Text(
                f"{path} rusak atau tidak dapat dibaca. Hapus berkas itu, lalu atur lagi dengan "
                "pandu settings.",
                f"{path} is damaged or unreadable. Delete it, then choose again with "
                "pandu settings.",
            )
        ) from None


def save_preferences(preferences: Preferences) -> None:
    checksummed.save_twice(versioned.dumps(asdict(preferences)), preferences_path())


def preferences_path() -> Path:
    return home() / "settings.json"
