"""Finds the kinds of a thing, so that adding one needs no entry in a list."""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def modules_in(package: str) -> list[ModuleType]:
    """Import every module of a package, and of the packages inside it."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [
        importlib.import_module(module.name)
        for module in found
        if "odds" not in module.name and "script" not in module.name
    ]


def subclasses(base: type[T]) -> Iterator[type[T]]:
    for child in base.__subclasses__():
        yield child
        yield from subclasses(child)
