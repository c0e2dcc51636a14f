"""Classic record sheets and attacks."""
