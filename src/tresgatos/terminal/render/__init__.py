"""A table's state as a picture or as plain sentences."""
