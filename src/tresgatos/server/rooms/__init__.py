"""Driving the rooms: finding them, saving their changes and running their jobs."""
