"""The Move screen, which takes all of a player's units at once."""
