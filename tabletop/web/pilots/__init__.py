"""A pilot's abilities and Edge: picking them, and using them from a sheet."""
