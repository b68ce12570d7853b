"""Pandu's export and engine against the usual Q4_K_M on plain llama-cpp-python, at 1B's shapes.

Both get the same prompt, the same threads and a hint of the same text to write, each run in a
fresh process. docs/engine.md has the method.
"""

import io
import json
import os
import pty
import select
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr
from dataclasses import asdict, replace
from pathlib import Path
from statistics import median

import llama_cpp
import psutil

from benchmarks import inference_runs
from benchmarks.inference_builds import Python, llama_bench, on_linux, under_wine
from benchmarks.inference_files import pandus_file, usual_file
from benchmarks.inference_runs import Job, Run, peak_mib
from curriculum.items.options import join_question
from curriculum.prompts.format_1 import HINT_CLOSE, HINT_OPEN, prompt_ids
from curriculum.prompts.format_2 import passage
from curriculum.starter import starter_bank
from tutor_app.engine.context import common_length, physical_cores
from tutor_app.engine.processor import Build
from tutor_app.engine.vocabulary import GgufVocabulary

_STEM = (
    "Bacalah teks berikut.\n"
    "Warga sebuah desa di lereng gunung menanam kentang dan kubis sepanjang tahun. Dua puluh tahun "
    "yang lalu, bagian atas lereng masih berupa hutan. Sejak harga sayur naik, hutan itu dibuka "
    "sedikit demi sedikit, dan bedengan dibuat searah dengan kemiringan tanah. Kini sungai di kaki "
    "gunung berwarna cokelat setiap kali hujan turun, waduk di hilir semakin dangkal, dan petani "
    "harus membeli pupuk lebih banyak untuk memperoleh panen yang sama. Pada musim kemarau, dua "
    "dari lima mata air desa berhenti mengalir. Kepala desa lalu mengundang warga untuk "
    "bermusyawarah.\n"
    "Tindakan manakah yang paling tepat untuk mengatasi penyebab utama masalah tersebut?"
)
_OPTIONS = (
    "Mengeruk waduk setiap akhir musim hujan",
    "Membuat terasering dan menanam pohon di bagian atas lereng",
    "Menambah pupuk buatan pada setiap masa tanam",
    "Menggali sumur bor di dekat permukiman",
    "Mengganti kentang dengan wortel dan bawang daun",
)
_HINT = (
    "Pisahkan dahulu mana yang menjadi sebab dan mana yang hanya akibat di dalam teks itu. "
    "Apa yang terjadi pada lapisan tanah ketika air mengalir deras tanpa ada yang menahannya?"
)
_SHORT_STEM = "Apa penyebab utama erosi di lereng gunung?"
_SHORT_OPTIONS = ("Hutan yang gundul", "Pupuk buatan", "Udara dingin", "Sumur bor")
_SETTLE_SECONDS = 8


def main() -> None:
    avx2, kernel = on_linux(Build.AVX2), on_linux(Build.SSE42)
    stock = on_linux(Build.SSE42, hooked=False)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    usual, ours = _job(usual_file()), _job(pandus_file())
    notes = sorted(map(passage, starter_bank().notes), key=len)
    note = notes[len(notes) // 2]
    print(
        f"{usual.threads} threads. Tokens of the prompt and the hint: "
        f"usual {len(usual.prompt)} and {len(usual.hint)}, "
        f"Pandu {len(ours.prompt)} and {len(ours.hint)}. The note has {len(note.split())} words."
    )
    print(f"{'':60}{'Against':>8}{'Pandu':>8}{'Ratio':>8}  Target", flush=True)
    usual_mb, our_mb = (Path(job.file).stat().st_size / 1e6 for job in (usual, ours))
    _at_most("File size, MB, against the usual export", usual_mb, our_mb, 500)
    # These write for only a second or two, and so vary most.
    fast_usual, fast = _in_turns(("usual", usual, avx2), ("pandu", ours, avx2), repeats=7)
    _faster("Tokens written a second, AVX2, against the usual", fast_usual.speed, fast.speed, 1.8)

    # Once is enough for a run of over a minute.
    slow_usual = _run("usual", usual, stock)
    released, slow, typed = _in_turns(
        ("pandu", ours, stock),
        ("pandu", ours, kernel),
        ("pandu", replace(ours, note=note, typed=True), kernel),
    )
    print("Without AVX:")
    _faster("Tokens written a second, against the usual", slow_usual.speed, slow.speed, 4.5)
    _faster("Prompt tokens a second, against no kernel", released.reading, slow.reading, 2.5)
    _sooner("Question to whole hint, s, against the usual", slow_usual.wait, slow.wait, 11)
    _within("Typed, with a note, s, against no kernel and no note", released.wait, typed.wait, 0.5)
    short = _job(pandus_file(), _SHORT_STEM, _SHORT_OPTIONS)
    before, after = (
        _run("pandu", short, stock),
        _run("pandu", replace(short, note=note, typed=True), kernel),
    )
    _within(f"The same, on a prompt of {len(short.prompt)} tokens", before.wait, after.wait, 0.5)
    engine, screen = typed.peak_mib, _screen_mib(Path(ours.file))
    _at_most(
        "Whole tutor, MiB, against the usual engine", fast_usual.peak_mib, engine + screen, 700
    )
    _within("One core held, s, against a quiet machine", *_quiet_and_crowded(ours, kernel), 3)

    print(f"Pandu's memory is {engine:.0f} MiB of engine and {screen:.0f} of screen.")
    print(f"Without the kernel, Pandu writes {released.speed:.1f} tokens a second.")
    print(f"Question to whole hint with AVX2: usual {fast_usual.wait:.1f} s, Pandu {fast.wait:.1f}")
    _llama_bench("the usual file, AVX2", usual, avx2)
    _llama_bench("Pandu's file, AVX2", ours, avx2)
    _llama_bench("Pandu's file, no AVX, no kernel", ours, stock)
    _llama_bench("Pandu's file, no AVX", ours, kernel)
    with under_wine(Build.SSE42) as windows:
        _within("One core held, under Wine, s", *_quiet_and_crowded(ours, windows), 3)


def _job(file: Path, stem: str = _STEM, options: tuple[str, ...] = _OPTIONS) -> Job:
    with redirect_stderr(io.StringIO()):
        vocabulary = GgufVocabulary(llama_cpp.Llama(str(file), vocab_only=True, verbose=False))
    prompt = prompt_ids(vocabulary, join_question(stem, options))
    return Job(
        file=str(file),
        threads=physical_cores(),
        stem=stem,
        options=options,
        prompt=prompt,
        fixed=common_length(prompt, prompt_ids(vocabulary, "")),
        hint=[vocabulary.piece(token).decode() for token in vocabulary.encode(_HINT)],
        opening=len(vocabulary.encode(f"{HINT_OPEN}\n")),
        closing=[
            vocabulary.piece(token).decode() for token in vocabulary.encode(f"\n{HINT_CLOSE}")
        ],
    )


def _run(contender: str, job: Job, python: Python) -> Run:
    done = subprocess.run(
        [*python.command, "-P", inference_runs.__file__, contender],
        input=json.dumps(asdict(job)).encode(),
        # Under Wine, Python cannot start if its stderr is an inherited file.
        capture_output=True,
        env=python.environment,
    )
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return Run(*json.loads(done.stdout))


def _in_turns(*contenders: tuple[str, Job, Python], repeats: int = 3) -> list[Run]:
    """The median run of each. They alternate, so that a slow minute slows them all."""
    rounds = [[_run(*contender) for contender in contenders] for _ in range(repeats)]
    return [Run(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def _quiet_and_crowded(job: Job, python: Python) -> tuple[float, float]:
    """The wait for a hint, and the wait while an endless loop is pinned to one of the cores."""
    [quiet] = _in_turns(("pandu", job, python))
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
        try:
            os.sched_setaffinity(other.pid, [min(os.sched_getaffinity(0))])
            [crowded] = _in_turns(("pandu", job, python))
        finally:
            other.kill()
    return quiet.wait, crowded.wait


def _screen_mib(model: Path) -> float:
    """The peak of the real `pandu` in a terminal, without its engine's process."""
    keyboard, terminal = pty.openpty()
    with tempfile.TemporaryDirectory() as home:
        tutor = subprocess.Popen(
            [Path(sys.executable).with_name("pandu"), "--model", model],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | {"PANDU_HOME": home, "TERM": "xterm-256color"},
        )
        try:
            deadline = time.monotonic() + _SETTLE_SECONDS
            while time.monotonic() < deadline:
                if select.select([keyboard], [], [], 0.1)[0]:
                    os.read(keyboard, 2**16)
            if tutor.poll() is not None or not psutil.Process(tutor.pid).children():
                raise RuntimeError("the tutor did not start with its model")
            return peak_mib(tutor.pid)
        finally:
            tutor.kill()
            tutor.wait()
            os.close(keyboard)
            os.close(terminal)


def _llama_bench(name: str, job: Job, python: Python) -> None:
    options = f"-t {job.threads} -p {len(job.prompt)} -n {len(job.hint)} -r 2 --no-warmup -o json"
    command = [str(llama_bench()), "-m", job.file, *options.split()]
    done = subprocess.run(command, capture_output=True, check=True, env=python.environment)
    reads, writes = (test["avg_ts"] for test in json.loads(done.stdout))
    print(f"llama-bench, {name}: reads {reads:.1f} tokens a second, writes {writes:.1f}")


def _at_most(name: str, usual: float, ours: float, target: float) -> None:
    _row(name, usual, ours, ours / usual, f"at most {target}", met=ours <= target)


def _faster(name: str, usual: float, ours: float, target: float) -> None:
    _row(name, usual, ours, ours / usual, f"at least {target}×", met=ours / usual >= target)


def _sooner(name: str, usual: float, ours: float, target: float) -> None:
    _row(name, usual, ours, usual / ours, f"{target}× sooner", met=usual / ours >= target)


def _within(name: str, usual: float, ours: float, target: float) -> None:
    _row(name, usual, ours, ours / usual, f"at most {target}×", met=ours / usual <= target)


def _row(name: str, usual: float, ours: float, ratio: float, target: str, *, met: bool) -> None:
    verdict = "met" if met else "MISSED"
    print(f"{name:60}{usual:8.1f}{ours:8.1f}{ratio:7.2f}×  {target}: {verdict}", flush=True)


if __name__ == "__main__":
    main()
