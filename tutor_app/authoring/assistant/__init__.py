"""A large model that works for the teacher, and is checked. Start at `pipeline.py`."""
