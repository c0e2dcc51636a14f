"""The automatic opponent's screen, and the page that gives it units."""
