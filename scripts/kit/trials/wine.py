"""A Windows laptop, as far as Wine is one."""

import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

from scripts.kit.packages import install
from scripts.kit.systems import MINGW, WINDOWS
from scripts.kit.trials.laptop import (
    DRIVE,
    KERNEL_CHECK,
    USER,
    Done,
    Laptop,
    attempt,
    expect,
    expect_the_kernel,
    said,
)
from scripts.kit.workshop import ROOT, need, run
from tutor_app.kit.carrying import FOLDER
from tutor_app.kit.listing import LISTING, Listing

_TESTS = ("tests/curriculum/packs", "tests/tutor_app/progress", "tests/tutor_app/sync")
_TEST_TOOLS = ("pytest", "pytest-asyncio", "hypothesis", "openpyxl", "xlwt", "gguf")
# Wine 8 aborts in CopyFile2. Only the tests reach it, through copytree, and shutil can do without.
_PYTEST = "import _winapi, pytest; del _winapi.CopyFile2; raise SystemExit(pytest.main())"
_PATIENCE_FOR_TESTS = 3600
"""Seconds. Wine takes over a millisecond to find, open or read a file."""
_BLOCKED = ("4551", "0xC0E90002")
"""The statuses of a program that Smart App Control blocks, and of one whose library it blocks."""


class Wine(Laptop):
    archive = f"{FOLDER}/windows/app.zip"

    def __init__(self, folder: Path) -> None:
        need({"wine": "sudo apt install wine wine64"})
        prefix = folder / "prefix"
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
        }
        self._disk, user = prefix / "drive_c", prefix / "drive_c/users" / USER
        self.drive, self.seen_drive = folder / "media" / DRIVE, f"E:\\{DRIVE}"
        self.apps = user / "AppData/Local/Programs/Pandu"
        self.shortcut = user / "Desktop/Pandu.lnk"
        self.drive.mkdir(parents=True)
        said(self.run("winecfg", "-v", "win10"))
        (prefix / "dosdevices/e:").symlink_to(self.drive.parent)
        said(attempt(["wineserver", "--wait"], "", self.variables))
        # Kept running, and off the commands' pipes, or each command would wait for a boot.
        quiet = subprocess.DEVNULL
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, env=self.variables, stdout=quiet, stderr=quiet, check=True)

    def from_drive(self, *arguments: str, typed: str = "", teacher: bool = False) -> Done:
        launcher = f"{self.seen_drive}\\{'GURU' if teacher else 'MULAI'}.bat"
        return self._script(launcher, *arguments, typed=typed)

    def installed(self, *arguments: str, typed: str = "") -> Done:
        launcher = PureWindowsPath("C:/", self.apps.relative_to(self._disk), "pandu.cmd")
        return self._script(str(launcher), *arguments, typed=typed)

    def own_checks(self) -> None:
        [app] = self.apps.glob("app-*")
        self._test_a_copy(app)
        for status in _BLOCKED:
            self._block(app, status)

    def _test_a_copy(self, app: Path) -> None:
        copy = shutil.copytree(app, self._disk / "tested")
        _list_only_the_program(copy)
        install(copy / "packages", WINDOWS, *_TEST_TOOLS)
        shutil.copytree(ROOT / "tests", copy / "packages/tests")
        shutil.copy(ROOT / "pyproject.toml", copy / "packages")
        libraries = "C:/tested/packages/llama_cpp/lib/sse42"
        expect_the_kernel(self.run("C:/tested/python.exe", f"Z:{KERNEL_CHECK}", libraries))
        tests = (f"C:/tested/packages/{folder}" for folder in _TESTS)
        command = ["wine", "C:/tested/python.exe", "-c", _PYTEST, "-q", "-rs", *tests]
        output = said(attempt(command, "", self.variables, _PATIENCE_FOR_TESTS))
        print(output)
        expect("the tests of the store, the packs and the sync pass", " passed" in output, output)

    def _block(self, app: Path, status: str) -> None:
        """Wine blocks nothing, so Python is replaced by a program that only gives the status."""
        (source := self._disk / "blocked.c").write_text(f"int main(void) {{ return {status}; }}")
        run(f"{MINGW}-gcc-posix", source, "-o", app / WINDOWS.program)
        shutil.copy(app / WINDOWS.program, self.drive / FOLDER / "windows/unpacker")
        shortcut = self.installed("doctor", typed="\n")
        current = (self.apps / "current.txt").rename(self._disk / "current.txt")
        first_start = self.from_drive("doctor")
        current.rename(self.apps / current.name)
        for name, done in (("the shortcut", shortcut), ("a first start", first_start)):
            is_named = done.returncode == 2 and "Smart App Control" in done.stderr
            expect(f"{name} puts status {status} down to Smart App Control", is_named, done)

    def switch_off(self) -> None:
        """Ends the server of this trial's own prefix."""
        attempt(["wineserver", "--kill"], "", self.variables)

    def _script(self, script: str, *arguments: str, typed: str) -> Done:
        """Through a variable, since Wine would quote the line by C's rules and not by cmd's."""
        words = (f'"{word}"' if " " in word else word for word in arguments)
        self.variables["LINE"] = " ".join([f'"{script}"', *words])
        return self.run("cmd", "/c", "%LINE%", typed=typed)

    def run(self, *command: str, typed: str = "") -> Done:
        return attempt(["wine", *command], typed, self.variables)


def _list_only_the_program(app: Path) -> None:
    """The tests call the doctor often, and under Wine it takes a minute to hash the whole app."""
    whole = Listing.read(app / LISTING)
    program = {WINDOWS.program: whole.files[WINDOWS.program]}
    (app / LISTING).write_bytes(Listing(whole.version, program).to_bytes())
