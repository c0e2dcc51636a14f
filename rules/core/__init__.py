"""What the games share: the table, units, orders, the turn, dice and the log."""
