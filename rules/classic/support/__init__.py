"""Battlefield Support: assets, which are units on a card, and strikes, which are played once."""
