"""Special pilot abilities and Edge: what the games share of them."""
