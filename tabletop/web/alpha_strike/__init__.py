"""Alpha Strike cards and attacks."""
