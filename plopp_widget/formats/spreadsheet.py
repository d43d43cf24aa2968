"""Escaping users' text, so that a spreadsheet program does not run it as a formula."""

_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # the last four are their full-width forms


def as_text(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would read it as a formula."""
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if risky else text
