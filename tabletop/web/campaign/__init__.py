"""Between battles."""
