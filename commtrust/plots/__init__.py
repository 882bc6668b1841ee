"""Figures. `theme` makes them all alike; the other modules draw one step each."""
