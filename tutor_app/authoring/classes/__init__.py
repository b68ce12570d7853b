"""What a teacher does to their class lists, for the commands and the teacher's menu alike."""
