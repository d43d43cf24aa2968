"""Our SVG pictures as PDF, for printing and for LaTeX.

nbconvert hands every SVG to Inkscape, and stops if there is none, unless a PDF lies beside it.
This knows only as much of SVG as our own pictures use.
"""

import cmath
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

POINTS_PER_PIXEL = 0.75
FONTS = "Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Courier", "ZapfDingbats"
DINGBATS = {"★": "H", "✓": "3"}  # signs that the text fonts lack
LETTER_WIDTH = 0.556  # of a digit, in font sizes. It serves to centre any short label.
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_INHERITED = "fill", "stroke", "stroke-width", "font-family", "font-size", "font-weight"

Style = Mapping[str, str]


def pdf_of(*pictures: str) -> bytes:
    """A page for each picture, of its size."""
    return _document([_page(fromstring(picture)) for picture in pictures])


def _page(root: Element) -> tuple[float, float, bytes]:
    width, height = (POINTS_PER_PIXEL * float(root.attrib[side]) for side in ("width", "height"))
    y_downwards = f"{POINTS_PER_PIXEL} 0 0 {-POINTS_PER_PIXEL} 0 {height:.2f} cm"
    drawing = "\n".join([y_downwards, *_drawn(root, {"fill": "#000"})])
    return width, height, zlib.compress(drawing.encode())


def _drawn(element: Element, outer: Style) -> Iterator[str]:
    """PDF's operators for an element and all inside it."""
    style = {**{name: outer[name] for name in _INHERITED if name in outer}, **element.attrib}
    kind = element.tag.rpartition("}")[2]
    yield "q"
    for change, given in re.findall(r"(translate|scale)\((.*?)\)", style.get("transform", "")):
        x, *y = re.findall(_NUMBER, given)
        if change == "translate":
            yield f"1 0 0 1 {x} {y[0] if y else 0} cm"
        else:
            yield f"{x} 0 0 {y[0] if y else x} 0 0 cm"
    if kind in ("svg", "g"):
        for child in element:
            yield from _drawn(child, style)
    elif kind == "text":
        yield from _text("".join(element.itertext()), style)
    elif outline := _outline(kind, style):
        yield from _painted(outline, style)
    yield "Q"


def _outline(kind: str, style: Style) -> str:
    """A shape as the `d` of an SVG path."""

    def numbers(*names: str) -> list[float]:
        return [float(style.get(name, 0)) for name in names]

    if kind == "circle":
        x, y, radius = numbers("cx", "cy", "r")
        return _rounded_box(x - radius, y - radius, 2 * radius, 2 * radius, radius)
    if kind == "rect":
        return _rounded_box(*numbers("x", "y", "width", "height", "rx"))
    if kind == "line":
        return "M{} {}L{} {}".format(*numbers("x1", "y1", "x2", "y2"))
    return style["d"] if kind == "path" else ""


def _rounded_box(left: float, top: float, width: float, height: float, radius: float) -> str:
    right, bottom, r = left + width, top + height, min(radius, width / 2, height / 2)
    bend = f"A{r} {r} 0 0 1 " if r else "L"
    return (
        f"M{left + r} {top}H{right - r}{bend}{right} {top + r}V{bottom - r}{bend}{right - r} "
        f"{bottom}H{left + r}{bend}{left} {bottom - r}V{top + r}{bend}{left + r} {top}Z"
    )


def _painted(outline: str, style: Style) -> Iterator[str]:
    fill, stroke = _rgb(style["fill"]), _rgb(style.get("stroke", "none"))
    if fill:
        yield f"{fill} rg"
    if stroke:
        yield f"{stroke} RG {style.get('stroke-width', 1)} w"
    yield _path(outline)
    yield ("B" if stroke else "f") if fill else ("S" if stroke else "n")


@lru_cache(maxsize=256)  # every marble has the same outline
def _path(outline: str) -> str:
    """Points are complex numbers here, x + yj."""
    here, operators = 0j, []
    for command, given in re.findall(r"([MLHVCAZ])([^MLHVCAZ]*)", outline):
        values = [float(number) for number in re.findall(_NUMBER, given)]
        if command == "Z":
            operators.append("h")
            continue
        if command in "HV":
            values = [values[0], here.imag] if command == "H" else [here.real, values[0]]
        end = complex(*values[-2:])
        if command == "A":
            operators += _arc(here, end, radius=values[0], clockwise=bool(values[4]))
        else:
            operator = {"M": "m", "C": "c"}.get(command, "l")
            operators.append(" ".join([*(f"{value:.2f}" for value in values), operator]))
        here = end
    return " ".join(operators)


def _arc(start: complex, end: complex, radius: float, clockwise: bool) -> Iterator[str]:
    """At most half a circle, as two Bézier curves."""
    half, side = (end - start) / 2, 1j if clockwise else -1j
    centre = start + half + side * half * max((radius / abs(half)) ** 2 - 1, 0) ** 0.5
    angle = abs(cmath.phase((end - centre) / (start - centre))) / 2
    turn, handle = cmath.exp(side * angle), side * 4 / 3 * cmath.tan(angle / 4)
    for first in start - centre, (start - centre) * turn:
        last = first * turn
        points = (centre + each for each in (first * (1 + handle), last * (1 - handle), last))
        yield " ".join(f"{point.real:.2f} {point.imag:.2f}" for point in points) + " c"


def _text(words: str, style: Style) -> Iterator[str]:
    size, font = float(style.get("font-size", 16)), "Helvetica"
    if "monospace" in style.get("font-family", ""):
        font = "Courier"
    elif style.get("font-weight") in ("600", "700", "bold"):
        font = "Helvetica-Bold"
    elif style.get("font-style") == "italic":
        font = "Helvetica-Oblique"
    share = {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
    x = float(style.get("x", 0)) - share * LETTER_WIDTH * size * len(words)
    yield f"BT {_rgb(style['fill']) or '0 0 0'} rg 1 0 0 -1 {x:.2f} {style.get('y', 0)} Tm"
    for run in filter(None, re.split(f"([{''.join(DINGBATS)}])", words)):
        letters = DINGBATS.get(run, run).encode("cp1252", "replace").hex()
        yield f"/{'ZapfDingbats' if run in DINGBATS else font} {size} Tf <{letters}> Tj"
    yield "ET"


def _rgb(color: str) -> str | None:
    """None for anything but "#rgb" and "#rrggbb"."""
    if not color.startswith("#"):
        return None
    digits = color[1:] if len(color) == 7 else "".join(2 * digit for digit in color[1:])
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(digits))


def _document(pages: Sequence[tuple[float, float, bytes]]) -> bytes:
    fonts = "".join(
        f"/{font}<</Type/Font/Subtype/Type1/BaseFont/{font}"
        f"{'' if font == 'ZapfDingbats' else '/Encoding/WinAnsiEncoding'}>>"
        for font in FONTS
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
    ]
    for width, height, drawing in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width:.2f} {height:.2f}]"
            f"/Contents {len(objects) + 2} 0 R/Resources<</Font<<{fonts}>>>>>>".encode(),
            b"<</Length %d/Filter/FlateDecode>>\nstream\n%b\nendstream" % (len(drawing), drawing),
        ]
    size = len(objects) + 1
    body, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % size
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(body))
    return body + index + trailer
