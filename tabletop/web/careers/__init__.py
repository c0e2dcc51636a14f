"""Pilots' careers, and refits."""
