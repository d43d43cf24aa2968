"""Read a draft of the position editor as a game, or as the start of a puzzle.

Whatever a player can enter is refused here in the screen's words, before the engine would refuse
it in a programmer's. Nothing is corrected. `draft_remarks` tells what a game leaves out.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from ..engine.cards import MAX_CARD_SIDE, ROTATIONS, Card
from ..engine.checks import flag, grid, integer, items, one_of
from ..engine.colors import COLORS, GAP, Color, color_name
from ..engine.points import ROWS, TIERS, PointCard, stack_of
from ..engine.position import MAX_SCORE, Position, gone_in, surplus
from ..engine.rules import (
    FACE_UP,
    MAX_COUNT,
    MAX_FACE_UP,
    MAX_PLAYERS,
    STANDARD,
    Rules,
    column_label,
    deck,
    playable_card,
    turns_for,
)
from ..engine.runway import Runway
from ..engine.turn import sets_under
from ..formats.objects import json_object
from ..game import Game
from ..locales import Phrase, say
from ..puzzles.puzzle import MAX_TOKENS
from .protocol import Draft, DraftSeat

_MAX_TYPED = 20  # the most characters of a typed count that are read, or quoted in a message


def checked_draft(given: object) -> Draft:
    """Check the fields of a page's draft that no player can get wrong, and that are used first."""
    draft = json_object(given, Draft.__required_keys__)
    for seat in items("seats", draft["seats"], MAX_PLAYERS):
        json_object(seat, DraftSeat.__required_keys__)
    integer("players", draft["players"], 1, MAX_PLAYERS)
    integer("current", draft["current"], 0, MAX_PLAYERS - 1)
    integer("turn", draft["turn"], 1, MAX_COUNT)
    if draft["turns"] is not None:
        integer("turns", draft["turns"], 1, MAX_COUNT)
    flag("advanced", draft["advanced"])
    return cast(Draft, draft)


def game_from_draft(draft: Draft, rules: Rules) -> Game:
    """Start a game. The face-up cards and the tokens held leave the piles, as at a real table.

    The game has other point cards than `rules` if the draft's board needs them.
    """
    rules = adapted_rules(draft, rules)
    seats = dict(enumerate(draft["seats"][: draft["players"]]))
    runways = [_runway(seat, player, rules) for player, seat in seats.items()]
    cards = _face_up_cards(items("cards", draft["cards"], rules.face_up), rules)
    solo = draft["solo"] if len(seats) == 1 else None
    held = [_held_tokens(seat, player) for player, seat in seats.items()]
    spent = _token_counts(draft["spentTokens"], "editor_problem.field_spent")
    gone_tokens = _checked_total([*held, spent], rules)
    position = replace(
        point_board(draft, rules),
        runways=runways,
        tokens=list(map(_list_tokens, held)),
        points=[_score(seat["points"], "points", n, MAX_SCORE) for n, seat in seats.items()],
        stars=[
            _score(seat["stars"], "stars", n, MAX_COUNT) if draft["advanced"] else 0
            for n, seat in seats.items()
        ],
        cards=cards,
        turns=draft["turns"] or usual_turns(rules, len(seats)),
        turn=draft["turn"],
        current=_mover(draft),
        gone_cards=_gone_cards(draft, cards, rules),
        gone_tokens=_list_tokens(gone_tokens),
        solo=solo,
        solo_order=draft["soloOrder"] if solo else (),
        solo_done=draft["soloDone"] if solo else 0,
    )
    _check_length(position, len(set(draft["playedCards"])), rules)
    return Game(start=position, advanced=draft["advanced"], rules=rules)


def puzzle_start(draft: Draft) -> Position:
    """One turn with the mover's runway and tokens, and with each card in the draft's slot."""
    player = _mover(draft)
    seat = draft["seats"][player]
    runway, held = _runway(seat, player, STANDARD), _held_tokens(seat, player)
    if (n := sum(held)) > MAX_TOKENS:
        seat_name = player_label(player)
        raise ValueError(say("editor_problem.puzzle_tokens", seat=seat_name, n=n, most=MAX_TOKENS))
    cards = _face_up_cards(items("cards", draft["cards"], 1, MAX_FACE_UP), STANDARD)
    for number, card in enumerate(cards, 1):
        if card and number > FACE_UP:
            raise ValueError(say("editor_problem.puzzle_cards", most=FACE_UP, card=number))
    return Position(runways=[runway], cards=cards, tokens=[_list_tokens(held)], turns=1)


def player_label(player: int) -> Phrase:
    return say("seats.player", n=player + 1)


def _runway(seat: DraftSeat, player: int, rules: Rules) -> Runway:
    """Refuse a runway with a set on it, which would have popped."""
    runway = Runway("/".join(seat["rows"]))
    if sets := sets_under(rules, runway):
        name, color = player_label(player), color_name(sets[0].color)
        raise ValueError(say("editor_problem.set_stands", seat=name, n=sets[0].size, color=color))
    return runway


# Turns


def _mover(draft: Draft) -> int:
    """The player to move. With one player, the editor does not ask."""
    players, current = draft["players"], draft["current"]
    if 1 < players <= current:
        raise ValueError(say("editor_problem.no_mover", seat=player_label(current), n=players))
    return current if players > 1 else 0


def usual_turns(rules: Rules, players: int) -> int:
    """How many turns a new game has, and 1 if the deck is too short for any."""
    return max(1, turns_for(rules, players))


def turns_played(position: Position) -> int:
    """How many turns all players together have finished."""
    return (position.turn - 1) * len(position.runways) + position.current


def _check_length(position: Position, marked: int, rules: Rules) -> None:
    """Refuse a game that the engine would shorten, because its cards run out."""
    turn, turns = position.turn, position.turns or 0
    if turn > turns:
        raise ValueError(say("editor_problem.past_the_end", turn=turn, turns=turns))
    needed = turns * len(position.runways) - turns_played(position) - 1
    if needed > (left := len(rules.cards) - len(position.gone_cards)):
        advice = say("editor_problem.unmark", n=marked) if marked else say("editor_problem.shorten")
        numbers = {"turn": turn, "turns": turns, "n": needed, "left": left}
        raise ValueError(say("editor_problem.few_cards", None, advice=advice, **numbers))


# Typed counts


def _count(typed: object, field: Phrase) -> int:
    """The number that was typed into a field. An empty field means 0."""
    text = str(typed).strip() or "0"
    if not text.isdecimal() or len(text) > _MAX_TYPED:
        quoted = text if len(text) <= _MAX_TYPED else f"{text[:_MAX_TYPED]}…"
        raise ValueError(say("editor_problem.not_a_count", field=field, text=quoted))
    return int(text)


def _score(typed: object, part: str, player: int, most: int) -> int:
    return _count_up_to(most, typed, say(f"editor_problem.field_{part}", seat=player_label(player)))


def _count_up_to(most: int, typed: object, field: Phrase) -> int:
    if (count := _count(typed, field)) > most:
        raise ValueError(say("editor_problem.too_many", field=field, n=count, most=most))
    return count


def _held_tokens(seat: DraftSeat, player: int) -> list[int]:
    return _token_counts(seat["tokens"], "editor_problem.field_tokens", seat=player_label(player))


def _token_counts(typed: object, field_key: str, **values: Any) -> list[int]:
    pairs = zip(COLORS, items("tokens", typed, len(COLORS)), strict=True)
    return [_count(n, say(field_key, color=color_name(color), **values)) for color, n in pairs]


def _checked_total(counts: Sequence[Sequence[int]], rules: Rules) -> list[int]:
    """Add up counts of tokens by colour, and refuse more than the game has."""
    totals = list(map(sum, zip(*counts, strict=True)))
    for color, n, most in zip(COLORS, totals, rules.tokens, strict=True):
        if n > most:
            raise ValueError(say("editor_problem.tokens", color=color_name(color), n=n, most=most))
    return totals


def _list_tokens(counts: Sequence[int]) -> list[Color]:
    return [color for color, n in zip(COLORS, counts, strict=True) for _ in range(n)]


# Marble cards


def _face_up_cards(squares: Sequence[object], rules: Rules) -> list[Card | None]:
    cards = list(map(_square_to_card, squares))
    if not any(cards):
        raise ValueError(say("editor_problem.no_card"))
    for number, card in enumerate(cards, 1):
        try:
            if card:
                playable_card(rules, card)
        except ValueError:
            raise ValueError(say("editor_problem.card_too_big", card=number)) from None
    return cards


def _square_to_card(square: Any) -> Card | None:
    """An empty square is an empty slot."""
    pattern = "/".join(grid("card", "/".join(square), MAX_CARD_SIDE))
    return Card(pattern) if pattern.strip(f"{GAP}/") else None


def match_cards(
    cards: Sequence[Card | None], among: Sequence[int], rules: Rules
) -> list[int | None]:
    """Match each card, in any rotation, with another of the deck's indices in `among`.

    An empty slot gets None, and so does a card for which no match is left.
    """
    free: dict[Card, list[int]] = {}
    whole_deck = deck(rules)
    for index in among:
        free.setdefault(whole_deck[index], []).append(index)

    def take(card: Card) -> int | None:
        matches = (free.get(card.turned(rotation)) for rotation in ROTATIONS)
        return next((indices.pop(0) for indices in matches if indices), None)

    return [take(card) if card else None for card in cards]


def unplayed_cards(draft: Draft, rules: Rules) -> list[int]:
    """The indices of the deck's cards that are not marked as played."""
    marks = items("playedCards", draft["playedCards"], 0, MAX_COUNT)
    played = {integer("a card", n, 0, len(rules.cards) - 1) for n in marks}
    return [n for n in range(len(rules.cards)) if n not in played]


def _gone_cards(draft: Draft, face_up: Sequence[Card | None], rules: Rules) -> list[Card]:
    """The cards that have left the deck: those marked as played, and the face-up ones."""
    unplayed = unplayed_cards(draft, rules)
    pile = set(unplayed).difference(match_cards(face_up, unplayed, rules))
    return [card for n, card in enumerate(deck(rules)) if n not in pile]


# Point cards


def stack_sizes(position: Position, rules: Rules) -> list[int]:
    """How many cards are left in each stack of point cards."""
    stacks = zip(rules.stacks, position.gone_points, strict=True)
    return [len(stack_of(*values)) - len(gone) for values, gone in stacks]


def adapted_rules(draft: Draft, rules: Rules) -> Rules:
    """The rules with the fewest changes to their stacks that allow the draft's point board."""
    columns = zip(*_board_cards(draft, rules), strict=True)
    stacks = [
        [
            _including([card.value for card in cards if card.tier == tier], values)
            for tier, values in zip(TIERS, stack, strict=True)
        ]
        for cards, stack in zip(columns, rules.stacks, strict=True)
    ]
    return replace(rules, stacks=stacks)


def _including(shown: Sequence[int], values: Sequence[int]) -> Sequence[int]:
    """Change `values` to include `shown`. A missing one replaces the nearest that is not shown."""
    unseen, missing = surplus(values, shown), sorted(surplus(shown, values))
    for value in missing[: len(unseen)]:
        unseen.remove(min((abs(other - value), other) for other in unseen)[1])
    return sorted([*shown, *unseen]) if missing else values


def _board_cards(draft: Draft, rules: Rules) -> list[list[PointCard]]:
    """The draft's point cards, by colour and then by column."""

    def card(color: Color, column: int, given: object) -> PointCard:
        typed, tier = items("a point card", given, 2)
        place = {"color": color_name(color), "size": column_label(rules, column)}
        field = say("editor_problem.field_point_card", None, **place)
        return PointCard(_count_up_to(MAX_COUNT, typed, field), one_of("a tier", tier, TIERS))

    return [
        [card(color, column, given) for column, given in enumerate(items("board", row, 3))]
        for color, row in zip(COLORS, items("board", draft["board"], ROWS), strict=True)
    ]


def point_board(draft: Draft, rules: Rules) -> Position:
    """A position with only the point board, and the cards that have been drawn from each stack.

    A stack stays as the draft's `gonePoints` has it, if its column of the board still agrees with
    that. Otherwise as few cards as possible count as drawn from it. `rules` are adapted ones.
    """
    rows = _board_cards(draft, rules)
    position = Position(
        board=[[card.value for card in row] for row in rows],
        tiers=[[card.tier for card in row] for row in rows],
    )
    fewest = gone_in(position, rules).stacks
    stacks = [[card.value for card in stack] for stack in fewest]
    for column, values in enumerate(items("gonePoints", draft["gonePoints"], len(stacks))):
        candidate = [*stacks[:column], values, *stacks[column + 1 :]]
        with suppress(ValueError):  # raised if they disagree
            drawn = gone_in(replace(position, gone_points=candidate), rules).stacks[column]
            if drawn[-1].tier == fewest[column][-1].tier:  # once drawn, orange stays on the board
                stacks = candidate
    return replace(position, gone_points=stacks)
