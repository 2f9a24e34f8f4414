"""The terminal itself: its keyboard, its screen, and the text that it can show."""
