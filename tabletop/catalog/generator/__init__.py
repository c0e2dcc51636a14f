"""Generates a force to a budget. `forces.generate_force` is the way in."""
