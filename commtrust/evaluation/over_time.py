"""Moved to `scores`."""

from commtrust.evaluation.scores import as_market, shuffled

__all__ = ["as_market", "shuffled"]
