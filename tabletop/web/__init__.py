"""The pages. What they share is here, and each area has a folder."""
