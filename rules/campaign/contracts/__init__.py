"""Mercenary contracts, after Hot Spots: Hinterlands and Draconis Reach."""
