"""Lances, stars and Level IIs: the types that they can be, what each type asks for, and the bonus that it gives."""
