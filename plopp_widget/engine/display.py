"""How the engine's objects become pictures in a notebook, and how rules become files.

The engine must not import `pictures` or `formats`, which are a layer above it. So those register
their functions with the generic functions here.
"""

from functools import singledispatch
from os import PathLike
from typing import Any


@singledispatch
def as_svg(thing: object) -> str:
    """The SVG picture of a card, a runway or rules."""
    raise TypeError(f"there is no picture of a {type(thing).__name__}")


@singledispatch
def as_pdf(thing: object) -> bytes | None:
    """The picture of a `Drawable` as a PDF, or None where notebooks get no PDFs."""
    raise TypeError(f"there is no picture of a {type(thing).__name__}")


@singledispatch
def write_file(thing: object, path: str | PathLike[str], full: bool) -> None:
    """Write what differs from the standard to a file, or with `full` everything."""
    raise TypeError(f"there is no file format for a {type(thing).__name__}")


@singledispatch
def read_file(base: object, path: str | PathLike[str]) -> Any:
    """A copy of `base` with the changes that a file lists."""
    raise TypeError(f"there is no file format for a {type(base).__name__}")


class Drawable:
    """A base class for objects that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return as_svg(self)

    def _repr_pdf_(self) -> bytes | None:
        """The same picture for a notebook's export to LaTeX, which cannot include SVG."""
        return as_pdf(self)
