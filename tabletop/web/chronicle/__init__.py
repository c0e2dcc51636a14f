"""The story of a campaign, as a spectator may know it."""
