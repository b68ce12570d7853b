"""A teacher's assignments: choosing what is in one, giving it, and changing it."""
