"""Remarks on a playable draft: what its game leaves out, and what no real game would show."""

from collections.abc import Iterator
from itertools import pairwise

from ..engine.bot_titles import bot_title
from ..engine.colors import GAP
from ..engine.points import TIERS
from ..engine.rules import Rules, column_label, fresh_runway, most_sets
from ..game import Game
from ..locales import Phrase, listed, say
from .draft_reading import match_cards, player_label, stack_sizes, turns_played, unplayed_cards
from .protocol import Draft


def remarks_on(draft: Draft, rules: Rules, game: Game) -> Iterator[Phrase]:
    """`game` is the one that `game_from_draft` has made from the draft and the rules."""
    if bot := draft["seats"][game.current]["bot"]:
        yield say("editor_remark.bot_moves", seat=player_label(game.current), bot=bot_title(bot))
    yield from _left_out(draft, game)
    yield from _odd_cards(draft, game)
    yield from _assumed_point_cards(rules, game)
    yield from _odd_point_cards(game)
    yield from _odd_scores(game)


def _left_out(draft: Draft, game: Game) -> Iterator[Phrase]:
    for player, seat in enumerate(draft["seats"]):
        name = player_label(player)
        if player >= game.players:
            painted = tuple(seat["rows"]) != fresh_runway(game.rules).rows
            if painted or any(map(_is_filled, [*seat["tokens"], seat["points"], seat["stars"]])):
                yield say("editor_remark.seat_left_out", seat=name)
        elif _is_filled(seat["stars"]) and not game.advanced:
            yield say("editor_remark.stars_left_out", seat=name)
    if draft["solo"] and not game.solo:
        yield say("editor_remark.solo_left_out")


def _is_filled(typed: str) -> bool:
    return bool(str(typed).strip(" 0"))


def _odd_cards(draft: Draft, game: Game) -> Iterator[Phrase]:
    rules, whole_deck = game.rules, range(len(game.rules.cards))
    unplayed = unplayed_cards(draft, rules)
    if blank := [slot for slot, card in enumerate(game.cards, 1) if not card]:
        yield say("editor_remark.blank", n=len(blank), cards=listed(blank))
    matches = zip(game.cards, match_cards(game.cards, unplayed, rules), strict=True)
    for number, (card, index) in enumerate(matches, 1):
        if card and index is None:
            is_new = match_cards([card], whole_deck, rules) == [None]
            yield say("editor_remark.new_card" if is_new else "editor_remark.copy", card=number)
    played, marked = turns_played(game.start), len(whole_deck) - len(unplayed)
    if played != marked:
        pile = say("editor_remark.cards", n=len(whole_deck) - len(game.start.gone_cards))
        due = say("editor_remark.cards", n=played)
        yield say("editor_remark.marks", played=due, n=marked, pile=pile)


def _assumed_point_cards(rules: Rules, game: Game) -> Iterator[Phrase]:
    for column, stacks in enumerate(zip(rules.stacks, game.rules.stacks, strict=True)):
        for tier, given, assumed in zip(TIERS, *stacks, strict=True):
            if assumed != given:
                size = column_label(rules, column)
                yield say(f"editor_remark.assumed_{tier}", size=size, values=listed(assumed))


def _odd_point_cards(game: Game) -> Iterator[Phrase]:
    """Teal lies above orange only if the stack is empty, when copies of taken cards come in."""
    for column, left in enumerate(stack_sizes(game.start, game.rules)):
        tiers = [row[column] for row in game.tiers]
        if left and ("teal", "orange") in pairwise(tiers):
            yield say("editor_remark.orange_under_teal", size=column_label(game.rules, column))


def _odd_scores(game: Game) -> Iterator[Phrase]:
    """Point out scores that are above a generous limit for the marbles that a player has had."""
    rules, start = game.rules, game.start
    largest_card = max(len(card) - card.count(GAP) - card.count("/") for card in rules.cards)
    best_value = max(value for stack in rules.stacks for tier in stack for value in tier)
    spent_tokens = len(start.gone_tokens) - sum(map(len, start.tokens))
    for player, (points, stars) in enumerate(zip(start.points, start.stars, strict=True)):
        turns = game.turn - (player >= game.current)
        jokers = turns + 2  # the first one, and one for each tip
        marbles = turns * largest_card + jokers + spent_tokens
        sets = most_sets(marbles, rules)
        most_stars = sets // 2 if game.advanced else 0
        if points > (sets + most_stars) * best_value:
            yield say("editor_remark.many_points", seat=player_label(player), n=points)
        if stars > most_stars:
            yield say("editor_remark.many_stars", seat=player_label(player), n=stars)
