"""What the attack forms of every game share."""
