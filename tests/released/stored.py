"""Where the files of each release lie. Tests that run without the trainer can import this."""

from pathlib import Path

FOLDER = Path(__file__).with_name("format_1")
