"""Measurements against the real server. The `benchmark` command runs them."""
