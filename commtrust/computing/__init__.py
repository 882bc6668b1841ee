"""Doing each piece of work once, and on every core: the cache and the workers."""
