"""A teacher's review of questions and notes, without screens. Start at `rows.py`."""
