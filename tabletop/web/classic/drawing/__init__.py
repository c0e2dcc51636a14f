"""Damage diagrams."""
