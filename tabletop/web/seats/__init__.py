"""Seats: joining a force that others play, the players of each force, and taking turns at one device."""
