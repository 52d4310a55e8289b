"""scikit-learn and numba take seconds to import, which the commands that only read need not wait for."""

from collections.abc import Callable
from importlib import import_module


def on_first_use(package: str, **module_of: str) -> Callable[[str], object]:
    """A package's `__getattr__`, which imports each name from its module."""

    def find(name: str) -> object:
        if name not in module_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{module_of[name]}"), name)

    return find
