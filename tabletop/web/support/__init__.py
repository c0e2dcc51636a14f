"""Battlefield Support: strikes, and typing in an asset."""
