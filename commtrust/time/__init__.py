"""Trust over time, which is in neither paper: its history, its changes, and how fast votes should fade."""
