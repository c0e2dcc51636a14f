"""The view models of the record sheet: a module to a part of the page, and one to each kind of unit."""
