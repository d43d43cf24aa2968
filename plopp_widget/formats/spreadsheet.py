"""Users' text in a table that may end up in a spreadsheet."""

_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # the last four are their full-width forms


def as_text(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take the text for a formula."""
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if risky else text
