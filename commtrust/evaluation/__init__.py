"""Measuring the method: public data, accuracy, and the papers' experiments."""
