"""Making a freshly unpacked app the current one, and taking the app away again.

A launcher unpacks the kit and runs this module with the new app's own Python.
"""

import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from curriculum.problems import EXIT_REFUSED, Refusal, UnusableFile
from curriculum.storage.files import flush
from curriculum.text.language import Text
from tutor_app import app_control
from tutor_app.kit.app import App
from tutor_app.kit.listing import DAMAGED
from tutor_app.kit.shortcuts import add_shortcuts, remove_shortcuts
from tutor_app.store.copying import put, writing_to

_NO_SHORTCUT = Text(
    "Pintasan tidak dapat dibuat. Buka Pandu dari flashdisk, atau dengan menjalankan",
    "The shortcut could not be made. Open Pandu from the drive, or by running",
)


def install(app: App) -> list[Text]:
    """An older kit never replaces a sound app."""
    with writing_to(app.folder.parent), app.lock():
        listing, current = app.listing(), app.current()
        if damaged := listing.first_damaged(app.folder):
            raise UnusableFile(damaged, DAMAGED)
        _write_launcher(app.launcher)
        if current and current.is_as_new_as(listing.version):
            return []
        _flush(app.folder / name for name in listing.files)
        put(app.folder.name.encode() + b"\n", app.pointer)
    version = listing.version
    lines = [Text(f"Pandu {version} terpasang.", f"Pandu {version} is installed.")]
    try:
        add_shortcuts(app.launcher)
    except OSError:
        lines.append(Text(f"{_NO_SHORTCUT.id} {app.launcher}", f"{_NO_SHORTCUT.en} {app.launcher}"))
    return lines


def uninstall(app: App) -> None:
    """The user's data lies elsewhere, and stays. On Windows, pandu.cmd deletes what is left."""
    with writing_to(app.folder.parent):
        remove_shortcuts(app.launcher)
        app.pointer.unlink(missing_ok=True)
        if sys.platform != "win32":
            shutil.rmtree(app.folder.parent)


def _write_launcher(path: Path) -> None:
    """Left alone if it is the same, since cmd reads a running script again after each line."""
    name, ending = ("pandu.cmd", "\r\n") if sys.platform == "win32" else ("pandu.sh", "\n")
    script = Path(__file__).with_name(name).read_text("ascii").replace("\n", ending).encode()
    with suppress(OSError):
        if path.read_bytes() == script:
            return
    put(script, path)
    path.chmod(0o755)


def _flush(paths: Iterable[Path]) -> None:
    """After a power cut, the pointer must not name files that never reached the disk."""
    for path in paths:
        # Windows cannot flush the program that is running.
        with suppress(PermissionError):
            flush(path)


def _main() -> None:
    app = App.running()
    assert app is not None, "only a kit's launcher runs this"
    try:
        _try_out()
        lines = install(app)
    except Refusal as refusal:
        print(refusal.message, file=sys.stderr)
        sys.exit(EXIT_REFUSED)
    for line in lines:
        print(line, file=sys.stderr)


def _try_out() -> None:
    """An app that cannot start on this laptop must not replace one that can."""
    try:
        for module in (
            "tutor_app.cli.catalogue",
            "tutor_app.ui.screens.app",
            "curriculum.readers",
        ):
            import_module(module)
    except Exception as error:
        if app_control.explains(error):
            raise Refusal(app_control.APP_BLOCKED) from None
        raise Refusal(
            Text(
                f"Kit ini tidak dapat berjalan di laptop ini ({error}). Laporkan kepada guru.",
                f"This kit cannot run on this laptop ({error}). Tell the teacher.",
            )
        ) from None


if __name__ == "__main__":
    _main()
