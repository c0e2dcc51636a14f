"""Chances, worked out by the same functions that play."""
