"""The `pandu` command, and the one place where a refusal is shown."""

import errno
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from curriculum.problems import EXIT_REFUSED, Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import printable


def main(arguments: Sequence[str] | None = None) -> None:
    """Always ends in `SystemExit`."""
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise be in a code page that has no ² or →.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            _run(arguments)
        finally:
            # Left to Python's exit, a failure to write would come too late to be explained.
            print(end="", flush=True)
    except Refusal as refusal:
        _end(EXIT_REFUSED, refusal.message)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. The status is the one that Typer gives.
        _end(1)
    except OSError as error:
        _end(EXIT_REFUSED, _trouble(error))


def _run(arguments: Sequence[str] | None) -> None:
    if not (sys.argv[1:] if arguments is None else arguments):
        # The student's usual start has nothing to parse, and does not wait for the parser.
        from tutor_app.cli.starting import open_tutor

        sys.exit(open_tutor())
    from tutor_app.cli.catalogue import commands

    commands()(args=arguments, prog_name="pandu")


def _end(status: int, message: Text | None = None) -> None:
    with suppress(OSError):
        if message:
            print(printable(str(message)), file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Or Python would try again at its exit, and complain in its own words.
            with suppress(OSError):
                stream.close()
    sys.exit(status)


def _trouble(error: OSError) -> Text:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Text(
            "Disk tujuan penuh, jadi keluaran tidak lengkap. Kosongkan sebagian, lalu ulangi.",
            "The disk being written to is full, so the output is incomplete. Free some space and "
            "run this again.",
        )
    return Text(
        f"Gagal membaca atau menulis ({error}). Periksa berkas dan disknya, lalu ulangi.",
        f"Reading or writing failed ({error}). Check the file and its disk, and run this again.",
    )
