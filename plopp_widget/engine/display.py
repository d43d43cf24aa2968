"""The methods by which a notebook shows cards, runways and games as pictures.

The engine must not import `pictures`, which is a layer above it. So `pictures.svg` registers its
drawing functions with the two generic functions here.
"""

from functools import singledispatch


@singledispatch
def as_svg(thing: object) -> str:
    """The SVG picture of a card, a runway or rules."""
    raise TypeError(f"there is no picture of a {type(thing).__name__}")


@singledispatch
def as_pdf(thing: object) -> bytes | None:
    """The picture of a `Drawable` as a PDF, or None where notebooks get no PDFs."""
    raise TypeError(f"there is no picture of a {type(thing).__name__}")


class Drawable:
    """A base class for objects that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return as_svg(self)

    def _repr_pdf_(self) -> bytes | None:
        """The same picture for a notebook's export to LaTeX, which cannot include SVG."""
        return as_pdf(self)
