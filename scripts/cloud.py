"""`make cloud`: rent a TPU, fine-tune on it, and delete it however that ends.

It runs in Cloud Shell with nothing installed, so it keeps to the standard library.
"""

from __future__ import annotations

import argparse
import getpass
import hashlib
import io
import os
import secrets
import shlex
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from scripts.finetune import data_files

_ROOT = Path(__file__).resolve().parents[1]
_MACHINE = (
    "--machine-type=ct6e-standard-1t",
    "--image-project=ubuntu-os-accelerator-images",
    "--image-family=ubuntu-accel-2204-amd64-tpu-v5e-v5p-v6e",
    "--boot-disk-size=100GB",
    "--maintenance-policy=TERMINATE",
    "--scopes=cloud-platform",
    # Google deletes the machine even if Cloud Shell dies before it can.
    "--max-run-duration=2h",
    "--instance-termination-action=DELETE",
)
_SPOT = ("--provisioning-model=SPOT",)
_FLEX_START = (
    "--provisioning-model=FLEX_START",
    "--request-valid-for-duration=1h",
    "--reservation-affinity=none",
)
_TOOLS = "sudo apt-get -o DPkg::Lock::Timeout=300 install -qy build-essential python3-pip"
_TOKENS = ("HF_TOKEN", "KAGGLE_API_TOKEN")
_ACCOUNT, _ARCHIVE = "pandu-latih", "tutor.zip"
_MOST_MACHINES, _TRIES, _PAUSE = 4, 20, 10
_DONE = (0, 3)
"""The second means done, with items left out."""
_CUT_OFF = (255, 128 + signal.SIGHUP, 128 + signal.SIGTERM)
_STOPPING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class _Stop(Exception):
    """The message says what to do."""


class _Cloud:
    def __init__(self, project: str, zone: str, *, dry_run: bool) -> None:
        self._project, self._region, self._dry_run = project, zone.rpartition("-")[0], dry_run
        self.zone, self.bucket = f"--zone={zone}", f"gs://{project}-pandu"
        self.account = f"{_ACCOUNT}@{project}.iam.gserviceaccount.com"

    def status(self, *words: str) -> int:
        command = self._command(words)
        _say(f"$ {shlex.join(command)}")
        return 0 if self._dry_run else subprocess.run(command).returncode

    def need(self, advice: str, *words: str, tries: int = 1) -> None:
        for left in reversed(range(tries)):
            if not self.status(*words):
                return
            time.sleep(_PAUSE if left else 0)
        raise _Stop(advice)

    def answer(self, *words: str) -> str | None:
        """None if gcloud failed."""
        if self._dry_run:
            return ""
        done = subprocess.run(self._command(words), capture_output=True, text=True)
        return None if done.returncode else done.stdout.strip()

    def state(self, machine: str) -> str | None:
        """Empty once it is gone."""
        only = f"--filter=name={machine}"
        return self.answer("compute", "instances", "list", only, "--format=value(status)")

    def delete(self, machine: str) -> None:
        """A second Ctrl-C, or a closed window, reaches neither this program nor gcloud."""
        earlier = {kind: signal.signal(kind, signal.SIG_IGN) for kind in _STOPPING}
        words = ("compute", "instances", "delete", machine, self.zone)
        if self._dry_run:
            self.status(*words)
        else:
            _say(f"Menghapus mesin {machine}. Tunggu sampai selesai.")
        for _ in range(3):
            if self.state(machine) == "":
                break
            subprocess.run(self._command(words), capture_output=True, start_new_session=True)
        for kind, handler in earlier.items():
            signal.signal(kind, handler)
        if self.state(machine) != "":
            command = shlex.join(self._command(words))
            raise _Stop(f"MESIN BELUM TERHAPUS, dan masih ditagih. Hapuslah dengan: {command}")

    def prepare(self) -> None:
        """The bucket, and an account for the machine that may use that bucket and nothing else."""
        advice = "Proyek belum siap. Pastikan Anda pemiliknya, dan penagihannya aktif."
        services = (f"{name}.googleapis.com" for name in ("compute", "storage", "iam"))
        self.need(advice, "services", "enable", *services)
        buckets, accounts = ("storage", "buckets"), ("iam", "service-accounts")
        if not self.answer(*buckets, "describe", self.bucket):
            private = ("--uniform-bucket-level-access", "--public-access-prevention")
            self.need(
                advice, *buckets, "create", self.bucket, f"--location={self._region}", *private
            )
        if not self.answer(*accounts, "describe", self.account):
            self.need(advice, *accounts, "create", _ACCOUNT)
        role = (f"--member=serviceAccount:{self.account}", "--role=roles/storage.objectAdmin")
        # A new account takes a minute to be known everywhere.
        self.need(advice, *buckets, "add-iam-policy-binding", self.bucket, *role, tries=_TRIES)

    def _command(self, words: tuple[str, ...]) -> list[str]:
        return ["gcloud", *words, f"--project={self._project}", "--quiet"]


def _train(cloud: _Cloud, kind: tuple[str, ...], parcel: Path, flags: list[str], out: Path) -> int:
    """On one machine after another, each going on from the bucket where the last was cut off."""
    is_whole = "--train-only" not in flags
    llama = "--llama=meanwhile" if is_whole else "--llama=never"
    steps = (
        f"sudo apt-get update -q; {_TOOLS}",
        f"tar xf {parcel.name} && cd pandu",
        f"python3 -m scripts.environment install {llama} train tpu",
        shlex.join([".venv/bin/pandu-train", "finetune", *flags])
        + (f" --archive={_ARCHIVE}" if is_whole else ""),
    )
    for _ in range(_MOST_MACHINES):
        machine = f"pandu-{secrets.token_hex(4)}"
        copy, account = ("compute", "scp", cloud.zone), f"--service-account={cloud.account}"
        try:
            cloud.need(
                "Mesin gagal dibuat. Periksa kuota TPU, atau coba --flex-start atau --zone lain.",
                *("compute", "instances", "create", machine, cloud.zone, *_MACHINE, *kind, account),
            )
            advice = "Mesin tidak dapat dihubungi. Ulangi perintah ini."
            cloud.need(advice, *copy, str(parcel), f"{machine}:", tries=_TRIES)
            login = ("compute", "ssh", machine, cloud.zone, "--ssh-flag=-oServerAliveInterval=15")
            status = cloud.status(*login, f"--command={' && '.join(steps)}")
            if status in _DONE:
                if not is_whole or not cloud.status(*copy, f"{machine}:pandu/{_ARCHIVE}", str(out)):
                    return status
            elif status not in _CUT_OFF and cloud.state(machine) == "RUNNING":
                raise _Stop("Latihan gagal; sebabnya tertulis di atas. Perbaiki, lalu ulangi.")
        finally:
            cloud.delete(machine)
        _say("Mesin diambil Google, atau sambungannya putus. Latihan dilanjutkan di mesin baru.")
    raise _Stop("Mesin terus terputus. Ulangi nanti, atau dengan --flex-start; kemajuan tersimpan.")


def _write_parcel(path: Path, questions: dict[str, Path], tokens: bytes) -> str:
    """Pandu, the questions and the tokens. Returns a hash of all but the tokens."""
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=_ROOT, capture_output=True, text=True)
    if tracked.returncode:
        raise _Stop("Folder Pandu ini bukan hasil git clone. Ambil Pandu dengan git clone.")
    files = {name: _ROOT / name for name in tracked.stdout.split("\0") if (_ROOT / name).is_file()}
    digest = hashlib.sha256()
    with tarfile.open(path, "w:gz", compresslevel=1, dereference=True) as parcel:
        for name, file in {**files, **questions}.items():
            parcel.add(file, f"pandu/{name}")
            digest.update(name.encode() + file.read_bytes())
        entry = tarfile.TarInfo("pandu/.env")
        entry.size, entry.mode = len(tokens), 0o600
        parcel.addfile(entry, io.BytesIO(tokens))
    return digest.hexdigest()


def _questions() -> tuple[dict[str, Path], list[str]]:
    """The files to send, by their names on the machine, and the trainer's flags for all of DATA."""
    files, flags = {}, []
    for number, name in enumerate(data_files(os.environ.get("DATA", ""))):
        if name != "starter" and not name.startswith("gs://"):
            if not (path := Path(name).expanduser()).is_file():
                raise _Stop(f"{name} tidak ada. Unggah berkas itu ke Cloud Shell (⋮ > Upload).")
            files[name := f"soal/{number}/{path.name}"] = path
        flags.append(f"--data={name}")
    return files, flags


def _tokens(*, asks: bool) -> bytes:
    """As a .env file, since other programs can read a command line."""
    lines = [f"{name}={os.environ[name]}".encode() for name in _TOKENS if os.environ.get(name)]
    if (_ROOT / ".env").exists():
        lines.insert(0, (_ROOT / ".env").read_bytes())
    if asks and not lines:
        lines = [f"HF_TOKEN={getpass.getpass('Tempel token Hugging Face, lalu Enter: ')}".encode()]
    return b"\n".join(lines) + b"\n"


def _current_project() -> str:
    try:
        done = subprocess.run(["gcloud", "config", "get-value", "project"], capture_output=True)
    except OSError:
        raise _Stop("gcloud tidak ada di sini. Jalankan perintah ini di Cloud Shell.") from None
    if not (project := done.stdout.decode().strip()):
        raise _Stop("Proyek belum dipilih. Jalankan: gcloud config set project ID-PROYEK")
    return project


def _say(message: str) -> None:
    """To a terminal that may have gone."""
    with suppress(OSError):
        os.write(2, f"{message}\n".encode())


def _run(given: argparse.Namespace, flags: list[str]) -> int:
    questions, data = _questions()
    flags += data + [f"--base={base}" for base in [os.environ.get("BASE")] if base]
    cloud = _Cloud(given.project or _current_project(), given.zone, dry_run=given.dry_run)
    if not given.save_as.parent.is_dir():
        raise _Stop(f"Folder {given.save_as.parent} tidak ada. Pilih --save-as lain.")
    with tempfile.TemporaryDirectory() as scratch:
        parcel = Path(scratch, "pandu.tar.gz")
        contents = _write_parcel(parcel, questions, _tokens(asks=not given.dry_run))
        # The same command resumes, and another bank or setting starts a run of its own.
        name = hashlib.sha256(shlex.join([contents, *flags]).encode()).hexdigest()[:8]
        run, kind = f"{cloud.bucket}/latihan-{name}", _FLEX_START if given.flex_start else _SPOT
        cloud.prepare()
        status = _train(cloud, kind, parcel, [*flags, f"--out={run}"], given.save_as)
    if not given.dry_run:
        print(run if "--train-only" in flags else given.save_as)
        _say("Selesai, dan mesinnya sudah dihapus.")
    return status


def _main() -> None:
    parser = argparse.ArgumentParser(
        prog="make cloud ARGS=", epilog="Flag lain diteruskan ke finetune.", allow_abbrev=False
    )
    parser.add_argument("--project", help="ID proyek; biasanya proyek yang sedang dipilih")
    parser.add_argument("--zone", default="europe-west4-a")
    parser.add_argument("--flex-start", action="store_true", help="antre, lalu tidak diambil lagi")
    parser.add_argument("--save-as", type=Path, default=Path.home() / _ARCHIVE)
    parser.add_argument("--dry-run", action="store_true", help="hanya tampilkan perintahnya")
    for kind in _STOPPING:
        signal.signal(kind, signal.default_int_handler)
    try:
        sys.exit(_run(*parser.parse_known_args()))
    except _Stop as stop:
        _say(str(stop))
        sys.exit(2)
    except KeyboardInterrupt:
        _say("Dihentikan, dan tidak ada mesin yang tertinggal. Perintah yang sama melanjutkan.")
        sys.exit(128 + signal.SIGTERM)


if __name__ == "__main__":
    _main()
