"""The licence notice that travels with a tuned model."""

import re
from pathlib import Path

import yaml

from curriculum.storage.files import save

CARD = "README.md"
_NOTICE = "NOTICE.txt"
_LICENCE_FILE = re.compile(
    r"([\w-]*[_-])?(licen[cs]e|notice|copying|use_policy|terms_of_use)([_-][\w.-]+?)?(\.md|\.txt)?",
    re.IGNORECASE,
)

# Section 3.1 of Gemma's terms prescribes the first sentence word for word.
_GEMMA = """\
Gemma is provided under and subject to the Gemma Terms of Use found at gemma.ai/resources/terms

This model is a Model Derivative of Gemma, and is subject to the use restrictions in Section 3.2
of those terms: it must not be used for the restricted uses in the Gemma Prohibited Use Policy, at
gemma.ai/resources/prohibited-use, or in violation of applicable laws and regulations.

Whoever passes this model on must give each recipient this notice and a copy of the Gemma Terms of
Use (save one from the address above), and must make those use restrictions an enforceable part of
any agreement that governs the model's use or distribution."""

_WORDFREQ = """\
The vocabulary was trimmed. Word lists from wordfreq, by Robyn Speer
(https://github.com/rspeer/wordfreq), guided which of the base model's tokens were kept. Its data
is licensed under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). The lists were
read at training time only, and none is included here."""


def is_licence_file(name: str) -> bool:
    """Whether a file of a base model states its terms."""
    return _LICENCE_FILE.fullmatch(name) is not None


def write_notice(
    folder: Path, *, base: str, model_type: str, description: Path, trimmed: bool
) -> None:
    """Writes NOTICE.txt into a run's folder, beside copies of the base's own licence files."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for path in sorted(description.iterdir()):
        if path.is_file() and is_licence_file(path.name):
            # Windows would take notice.txt for the same file as ours.
            name = f"BASE_{path.name}" if path.name.lower() == _NOTICE.lower() else path.name
            save(path.read_bytes(), folder / name)
            copies.append(name)
    paragraphs = [
        _GEMMA if model_type == "gemma3_text" else _stated_licence(description, bool(copies)),
        f"This model was modified. Its base model is {_public_name(base, description)}.\n"
        "Pandu fine-tuned it on school questions and converted it. The GGUF, the adapter and the\n"
        "merged weights are modified files, not the publisher's own.",
    ]
    if copies:
        paragraphs.append(f"The base model's own licence files, unchanged: {', '.join(copies)}.")
    if trimmed:
        paragraphs.append(_WORDFREQ)
    save(("\n\n".join(paragraphs) + "\n").encode(), folder / _NOTICE)


def _public_name(base: str, description: Path) -> str:
    """A hub's name in full, but of a folder only the last part: a path may name its owner."""
    folder = Path(base).expanduser()
    if folder.is_absolute() or folder.resolve() == description.resolve():
        return f'a local copy, in a folder named "{folder.resolve().name}"'
    return base


def _stated_licence(description: Path, has_files: bool) -> str:
    card = _card_fields(description / CARD)
    stated = [str(card[key]) for key in ("license", "license_name", "license_link") if key in card]
    if stated:
        return f"The base model's card gives its licence as: {', '.join(stated)}"
    if has_files:
        return "The base model's terms are in the licence files beside this notice."
    return (
        "The base model's files state no licence.\n"
        "Ask its publisher for the terms before you pass this model on."
    )


def _card_fields(card: Path) -> dict[str, object]:
    """The filled fields of the YAML block that opens a model card."""
    text = card.read_text(encoding="utf-8-sig", errors="replace") if card.is_file() else ""
    block = re.match(r"\s*---\n(.*?)\n---", text, re.DOTALL)
    try:
        fields = yaml.safe_load(block[1]) if block else None
    except yaml.YAMLError:
        return {}
    if not isinstance(fields, dict):
        return {}
    return {
        key: " and ".join(map(str, value)) if isinstance(value, list) else value
        for key, value in fields.items()
        if value
    }
