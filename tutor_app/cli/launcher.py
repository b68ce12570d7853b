"""What the installed launcher runs: `pandu`, after one option that only launchers pass.

Launchers call it by its released name, `tutor_app.kit.start`, which every version knows.
Every later kit's launchers will pass these to this version, so they never change:

    --as-new-as DRIVE      Only exits: 0 if the drive's kit need not be installed.
    --started-from DRIVE   The tutor syncs this drive before it opens.
    --from-shortcut        The window closes with the command, so it waits for Enter first.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from curriculum.problems import EXIT_REFUSED
from tutor_app import app_control
from tutor_app.kit.app import App
from tutor_app.kit.carrying import STARTED_FROM, version_on

_FULL_SCREEN: tuple[list[str], ...] = ([], ["guru"])


def _main(arguments: list[str]) -> None:
    app, own_window = App.running(), False
    assert app is not None, "only a kit's launcher runs this"
    match arguments:
        case ["--as-new-as", drive]:
            sys.exit(0 if app.is_as_new_as(version_on(Path(drive))) else 1)
        case ["--started-from", drive, *arguments]:
            os.environ[STARTED_FROM] = str(Path(drive).absolute())
            own_window = sys.platform == "win32" and arguments in _FULL_SCREEN
        case ["--from-shortcut", *arguments]:
            own_window = True
    if arguments in _FULL_SCREEN:
        # A drive cannot be ejected while it is some program's current folder.
        with suppress(OSError):
            os.chdir(Path.home())
    app.clear_others()
    try:
        _run(arguments)
    except SystemExit as ending:
        if own_window and (ending.code or arguments not in _FULL_SCREEN):
            from tutor_app.cli.console import wait_for_enter

            wait_for_enter()
        raise


def _run(arguments: list[str]) -> None:
    try:
        from tutor_app.cli import main

        main(arguments)
    except (ImportError, OSError) as error:
        if not app_control.explains(error):
            raise
        print(app_control.APP_BLOCKED, file=sys.stderr)
        sys.exit(EXIT_REFUSED)


if __name__ == "__main__":
    _main(sys.argv[1:])
