"""The picture of a whole game."""

from ..engine.colors import COLORS
from ..engine.record import Record
from ..engine.rules import column_label
from ..locales import listed, say
from .svg import BOLD, PAGE, PALETTE, box, card, marble, moved, picture, runway, size, text

_SLOT = 110  # the width of the place for a face-up card
_SEATS_IN_A_ROW = 2  # more would be wider than a notebook's cell


def game_picture(record: Record, language: str | None = None) -> str:
    """An SVG document with the face-up cards and the point board above the players' runways."""
    setup, state = record.setup, record.state
    names = [record.name_of(player, language) for player in range(setup.players)]
    heading = say("pictures.turn", language, turn=record.turn, turns=setup.turns)
    if record.over:
        winners = listed([names[player] for player in record.winners])
        heading = say(
            "pictures.won" if record.winners else "pictures.lost", language, names=winners
        )
    board_x = 26 + _SLOT * max(len(state.cards), 3)  # the heading is as wide as three slots
    parts = [text(16, 28, _shortened(heading, 40), more=BOLD), moved(board_x, 12, _board(record))]
    for slot, face_up in enumerate(state.cards):
        if face_up:
            card_width, card_height = size(face_up.rows)
            scale = min(0.75, (_SLOT - 10) / card_width, 88 / card_height)
            parts.append(moved(16 + _SLOT * slot, 44, card(face_up.rows), scale))
    if setup.solo:
        parts.append(
            text(16, 152, say("pictures.solo", language, target=setup.target), PAGE["muted"])
        )
        for index, color in enumerate(setup.deal.solo_order):
            parts.append(marble(color.letter, 190 + 40 * index, 147, 0.6))
            if index < state.solo_done:
                parts.append(text(202 + 40 * index, 152, "✓"))
    width, height = size(state.seats[0].runway.rows)
    seat_width, seat_height = max(width, 212) + 40, height + 72
    description = [f"Plopp. {heading}."]
    for player, (name, score) in enumerate(zip(names, record.scores, strict=True)):
        row, column = divmod(player, _SEATS_IN_A_ROW)
        label = f"{_shortened(name, 16)}: {score}"
        x, y = 16 + seat_width * column, 172 + seat_height * row
        parts.append(moved(x, y, _seat(record, player, label)))
        rows = "/".join(state.seats[player].runway.rows)
        description.append(say("pictures.seat", language, name=name, score=score, rows=rows))
    width = max(board_x + 184, seat_width * min(len(names), _SEATS_IN_A_ROW))
    height = 178 + seat_height * (row + 1)
    paper = box(0, 0, width, height, PAGE["paper"])
    return picture(width, height, " ".join(description), paper + "".join(parts))


def _board(record: Record) -> str:
    """The point board, with the set sizes above it and the colours on its left."""
    centred = f'text-anchor="middle" {BOLD}'
    labels = [column_label(record.setup.rules, column) for column in range(3)]
    parts = [text(52 + 48 * column, 16, label, more=centred) for column, label in enumerate(labels)]
    for row, color in enumerate(COLORS):
        parts.append(marble(color.letter, 12, 37 + 30 * row, 0.6))
        for column, point_column in enumerate(record.state.board):
            value, tier, _ = point_column.cards[row]
            parts.append(box(30 + 48 * column, 24 + 30 * row, 44, 26, PALETTE["tiers"][tier]))
            parts.append(text(52 + 48 * column, 42 + 30 * row, value, "#fff", centred))
    return "".join(parts)


def _seat(record: Record, player: int, label: str) -> str:
    """One player's label, runway and tokens."""
    seat = record.state.seats[player]
    rows, tokens = seat.runway.rows, seat.tokens
    ink = PAGE["accent" if player == record.state.current and not record.over else "ink"]
    if record.setup.advanced:
        label += f"  ★ {seat.stars}"
    gap = min(24, 190 / max(len(tokens), 1))
    held = (marble(c.letter, 12 + gap * i, size(rows)[1] + 50, 0.6) for i, c in enumerate(tokens))
    return text(0, 20, label, ink, BOLD) + moved(0, 30, runway(rows)) + "".join(held)


def _shortened(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1] + "…"
