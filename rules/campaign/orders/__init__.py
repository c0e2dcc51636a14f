"""Orders that muster, pay, repair and crew a force."""
