"""The conditions that a battle is fought in: its light, weather, temperature and gravity."""
