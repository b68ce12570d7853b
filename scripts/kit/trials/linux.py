"""Two Linux laptops: one with next to nothing installed, and one whose processor has no AVX."""

import os
from pathlib import Path

from curriculum.problems import Refusal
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
from scripts.kit.workshop import made_once, need, run
from tutor_app.kit.carrying import FOLDER

_USER_ID = 1000
_NOT_PROMISED = ("libstdc++", "libgcc_s", "libgomp", "libz.", "libssl", "libcrypto", "libffi")


class _Linux(Laptop):
    archive = f"{FOLDER}/linux/app.tar.gz"

    def __init__(self, root: Path, seen_root: Path) -> None:
        home, drive = Path("home", USER), Path("media", DRIVE)
        self.drive, self.seen_drive = root / drive, str(seen_root / drive)
        self.apps = root / home / ".local/share/pandu-app"
        self.shortcut = root / home / ".local/share/applications/Pandu.desktop"
        self._home = seen_root / home
        self._variables = {"HOME": str(self._home), "PATH": "/usr/bin:/bin"}
        self._entry: list[str | Path] = []
        for folder in (home, drive):
            (root / folder).mkdir(parents=True)

    def from_drive(self, *arguments: str, typed: str = "", teacher: bool = False) -> Done:
        launcher = f"{self.seen_drive}/{'guru' if teacher else 'mulai'}.sh"
        return self._run("sh", launcher, *arguments, typed=typed)

    def installed(self, *arguments: str, typed: str = "") -> Done:
        # Through a shell, as from a terminal.
        command = ("sh", "-c", '"$HOME/.local/bin/pandu" "$@"', "sh")
        return self._run(*command, *arguments, typed=typed)

    def switch_off(self) -> None:
        """Nothing runs between commands."""

    def _run(self, *command: str, typed: str = "") -> Done:
        variables = (f"{name}={value}" for name, value in self._variables.items())
        return attempt([*self._entry, "env", "-i", *variables, *command], typed)


class Debian(_Linux):
    """An ordinary user in a minimal Debian root, with no network interface that is up."""

    def __init__(self, folder: Path) -> None:
        need({"debootstrap": "sudo apt install debootstrap", "unshare": "it is in util-linux"})
        if os.geteuid():
            raise Refusal("Making and entering a Debian root takes root. Run this with sudo.")
        minimal = made_once(
            "debian", lambda r: run("debootstrap", "--variant=minbase", "bookworm", r)
        )
        run("cp", "--archive", minimal, root := folder / "root")
        for name in _NOT_PROMISED:
            for library in root.glob(f"usr/lib/x86_64-linux-gnu/{name}*"):
                library.unlink()
        super().__init__(root, Path("/"))
        os.chown(root / "home" / USER, _USER_ID, _USER_ID)
        self._entry = ["unshare", "--net", "--pid", "--fork", f"--root={root}", "--mount-proc"]
        self._entry += [f"--setuid={_USER_ID}", f"--setgid={_USER_ID}"]

    def own_checks(self) -> None:
        facts = said(
            self._run("sh", "-c", "id -u; command -v python3 python; grep -o '.*:' /proc/net/dev")
        )
        is_bare = facts.split() == [str(_USER_ID), "lo:"]
        expect("the user is ordinary, with no Python and no network", is_bare, facts)


class Denverton(_Linux):
    """Every Python runs in qemu, as an Atom of the Celeron N4020's family."""

    def __init__(self, folder: Path) -> None:
        need({"qemu-x86_64": "sudo apt install qemu-user", "cc": "sudo apt install gcc"})
        super().__init__(folder, folder)
        shim = folder / "in_qemu.so"
        run("cc", "-shared", "-fPIC", "-o", shim, Path(__file__).with_name("in_qemu.c"))
        self._variables["LD_PRELOAD"] = str(shim)

    def own_checks(self) -> None:
        [app] = self.apps.glob("app-*")
        builds = app / "packages/llama_cpp/lib"
        expect_the_kernel(self._run(f"{app}/bin/python3", str(KERNEL_CHECK), f"{builds}/sse42"))
        self._variables["LLAMA_CPP_LIB_PATH"] = f"{builds}/avx2"
        checkup = said(self.installed("doctor"))
        del self._variables["LLAMA_CPP_LIB_PATH"]
        expect("the doctor finds no AVX2", "tanpa AVX2" in checkup, checkup)
        expect("the AVX2 build, if forced, dies here", "versi tanpa AVX." in checkup, checkup)
