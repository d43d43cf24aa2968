"""How cards and runways draw themselves in a notebook, though the engine knows no pictures."""

from functools import singledispatch


@singledispatch
def as_svg(thing: object) -> str:
    """`pictures` registers a drawing for each kind of thing."""
    raise TypeError(f"there is no picture of a {type(thing).__name__}")


@singledispatch
def as_pdf(thing: object) -> bytes:
    raise TypeError(f"there is no picture of a {type(thing).__name__}")


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return as_svg(self)

    def _repr_pdf_(self) -> bytes:
        """For LaTeX, which takes no SVG."""
        return as_pdf(self)
