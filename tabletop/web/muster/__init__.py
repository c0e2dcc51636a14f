"""Putting forces together."""
