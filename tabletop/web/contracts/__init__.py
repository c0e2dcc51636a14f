"""The pages of contracts: offers, signing, tracks, and the figures that they are played by."""
