"""What happens to a 'Mech. `sheet` holds its state, each rulebook topic reads or marks it, and `unit` joins them."""
