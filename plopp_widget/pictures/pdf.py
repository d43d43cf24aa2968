"""Converting our SVG pictures to PDF with fpdf2, for worksheets and for LaTeX.

Western European text uses Helvetica, which every PDF reader has. Any other text uses DejaVu Sans,
which must be embedded in the file. That is several times slower, so it is done only where needed.
"""

import sys
import unicodedata
import warnings
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from ..interrupts import uninterrupted
from ..locales import say

if TYPE_CHECKING:
    from fpdf import FPDF
    from fpdf.fonts import TTFFont

POINTS_PER_PIXEL = 0.75
_FONT_FILES = {"": "DejaVuSans.ttf", "B": "DejaVuSans-Bold.ttf"}  # by fpdf2's name for the style
_SVG = "{http://www.w3.org/2000/svg}"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def pdf_of(*pictures: str) -> bytes:
    """A PDF with a page for each SVG picture, for a file that the user asked for.

    Letters that the font lacks are printed as question marks, and a warning names them.
    """
    content, missing = _convert(pictures)
    if missing:
        warnings.warn(say("pictures.missing_letters", letters=tuple(missing)), stacklevel=3)
    return content


def pdf_for_notebook(*pictures: str) -> bytes | None:
    """The PDF that a notebook stores beside a displayed SVG picture.

    nbconvert's export to LaTeX uses it, and needs Inkscape without it. The user has not asked for
    this PDF, so missing letters are noted on the page but give no warning.

    In a browser, importing fpdf2 takes many seconds and the export does not exist. So there the
    result is None, unless the notebook has imported fpdf2 itself.
    """
    if sys.platform == "emscripten" and "fpdf" not in sys.modules:
        return None
    try:
        return _convert(pictures)[0]
    except ImportError:  # the older package PyFPDF may have taken fpdf2's place
        return None


def font_files() -> list[Path]:
    """The files of DejaVu Sans with their licence, or an empty list if they are not installed."""
    folder = _font_folder()
    return [folder / name for name in (*_FONT_FILES.values(), "LICENSE_DEJAVU")] if folder else []


def _font_folder() -> Path | None:
    """Find the font in matplotlib, or on the site, which lacks matplotlib, in `plopp_fonts`."""
    for package, subfolder in ("plopp_fonts", ""), ("matplotlib", "mpl-data/fonts/ttf"):
        if (spec := find_spec(package)) and spec.origin:
            folder = Path(spec.origin).parent / subfolder
            if all((folder / name).is_file() for name in _FONT_FILES.values()):
                return folder
    return None


def _convert(pictures: Sequence[str]) -> tuple[bytes, list[str]]:
    """The PDF, and the letters that it could not print."""
    with uninterrupted(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Pillow")  # the site lacks it, and only bitmaps need it
        from fpdf import FPDF
        from fpdf.svg import SVGObject

    pdf, missing = FPDF(unit="pt"), list[str]()
    pdf.set_margin(0)
    pdf.set_creation_date(datetime(1970, 1, 1, tzinfo=UTC))  # so equal pictures give equal files
    for picture in pictures:
        root = fromstring(picture)
        width, height = float(root.attrib["width"]), float(root.attrib["height"])
        missing += _prepare_text(pdf, root)
        pdf.add_page(format=(width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL))
        root.attrib.update(width="100%", height="100%")  # fpdf2 would read the pixels as points
        SVGObject(tostring(root)).draw_to_page(pdf)
    return bytes(pdf.output()), list(dict.fromkeys(missing))


def _prepare_text(pdf: "FPDF", root: Element) -> list[str]:
    """Choose the fonts for a picture. If letters are missing, add a footnote and return them."""
    for title in root.findall(f"{_SVG}title"):  # fpdf2 would log a warning that it is unsupported
        root.remove(title)
    missing = [letter for text in root.iter(f"{_SVG}text") for letter in _set_font(pdf, text)]
    if missing:
        bottom = float(root.attrib["height"]) - 4
        note = SubElement(root, f"{_SVG}text", {"x": "16", "y": str(bottom), "font-size": "10"})
        note.text = say("pictures.missing_note")
        _set_font(pdf, note)
    prose = [text for text in root.iter(f"{_SVG}text") if text.get("class") == "prose"]
    if any(text.get("font-family") == "DejaVu" for text in prose):
        for text in prose:  # a paragraph must not change its font from line to line
            text.set("font-family", "DejaVu")
    for text in root.iter(f"{_SVG}text"):
        if text.get("font-family") != "DejaVu":
            # PDF readers expect Helvetica in Windows-1252, and fpdf2 writes the text as Latin-1.
            text.text = (text.text or "").encode("cp1252").decode("latin-1")
    return missing


def _set_font(pdf: "FPDF", text: Element) -> list[str]:
    """Give a text element a font that has its letters. Returns those that had to become "?"."""
    text.set(_XML_SPACE, "preserve")  # or fpdf2 would collapse the indentation of code
    letters = unicodedata.normalize("NFC", text.text or "")
    unusual = [letter for letter in letters if not letter.encode("cp1252", "ignore")]
    available = _embed_font(pdf, "B" if "font-weight" in text.attrib else "") if unusual else ()
    # fpdf2 writes SVG text from left to right, which would garble Hebrew and Arabic.
    missing = [
        letter
        for letter in unusual
        if ord(letter) not in available or unicodedata.bidirectional(letter) in ("R", "AL")
    ]
    text.text = "".join("?" if letter in missing else letter for letter in letters)
    if len(missing) < len(unusual):
        text.set("font-family", "DejaVu")
    return missing


def _embed_font(pdf: "FPDF", style: str) -> Collection[int]:
    """Add one style of DejaVu Sans to the PDF. Returns the code points that it can print."""
    if f"dejavu{style}" not in pdf.fonts:
        if not (folder := _font_folder()):
            return ()
        pdf.add_font("DejaVu", style, folder / _FONT_FILES[style])
    return cast("TTFFont", pdf.fonts[f"dejavu{style}"]).cmap
