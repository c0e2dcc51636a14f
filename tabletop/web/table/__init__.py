"""The pages of any game: the ways in, the dashboard, the log, the report, rules and links."""
