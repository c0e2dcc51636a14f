"""Orders that every game takes."""
