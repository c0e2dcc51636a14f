"""Who fields which designs in which years, from MegaMek's availability tables."""
