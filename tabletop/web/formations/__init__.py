"""A force's lances and stars: arranging them, choosing their types and sharing out their bonuses."""
