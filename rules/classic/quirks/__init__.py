"""Design quirks. `quirks.toml` holds every one; the few that do more than add to a number have code here too."""
