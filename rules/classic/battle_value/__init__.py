"""Battle Value worked out from a design, by the TechManual's second system (BV2)."""
