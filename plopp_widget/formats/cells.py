"""Users' text in a table that may go to a spreadsheet."""


def as_text(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
