"""What the terminal keeps on disk: games and seats."""
