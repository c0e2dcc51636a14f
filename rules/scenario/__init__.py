"""Scenarios: their objectives, the score, and the orders that play them."""
