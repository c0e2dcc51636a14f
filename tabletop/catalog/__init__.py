"""Designs: the starters, the imported ones, searching them, and outside files."""
