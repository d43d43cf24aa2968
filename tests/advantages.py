"""What makes an advantage a net one, for each label in `Explanation.kinds`.

This module shares no code with the coach. Each rule takes the better and the worse `Turn`.
"""

# What a card could do next turn. Each test takes the turn and one of its `ways`.


def fits(turn, way):
    return True


def pops_at_least(size):
    return lambda turn, way: any(n >= size for chain in way for _, n in chain)


def chains(turn, way):
    return any(len(chain) > 1 for chain in way)


def completes_solo_card(turn, way):
    wanted, size = turn.after.solo_order[turn.after.solo_done], turn.before.rules.min_size
    return any(color == wanted and n > size for chain in way for color, n in chain)


def count_cards(turn, other, cards, test):
    """Count the cards that pass a test after `turn`.

    If `turn` keeps more tokens than `other`, it may spend one for that.
    """
    use_token = turn.tokens > other.tokens
    return sum(any(test(turn, way) for way in turn.ways(card, use_token)) for card in cards)


def card_counts(better, worse, test):
    """For both turns, how many cards in the pile and how many left face up pass a test."""
    # The better turn is taken without any token, as if it had none to spare.
    pairs = (better, better), (worse, better)
    in_pile = [count_cards(turn, other, turn.pile, test) for turn, other in pairs]
    face_up = [count_cards(turn, other, turn.cards_left.values(), test) for turn, other in pairs]
    return in_pile, face_up


def largest_ready_set(turn, other):
    ways = (turn.ways(card, turn.tokens > other.tokens) for card in turn.cards_left.values())
    return max((n for each in ways for way in each for chain in way for _, n in chain), default=0)


# Parts of the rules


def looks_ahead_fairly(better, worse):
    """There is a next turn, and `count_cards` allows for all that the worse turn keeps more."""
    return not better.is_last and worse.tokens - better.tokens <= 1


def survives_tokens(better, worse, test, in_pile=True):
    """If both turns keep a token, more cards must pass even when each may use one."""
    if not (better.tokens and worse.tokens):
        return True

    def count(turn, cards):
        return sum(any(test(turn, way) for way in turn.ways(card, True)) for card in cards)

    high_open, low_open = (count(turn, turn.cards_left.values()) for turn in (better, worse))
    if not in_pile:  # one card that is face up is enough
        return high_open > low_open == 0
    high, low = (count(turn, turn.pile) for turn in (better, worse))
    return high + high_open > low + low_open and (high > low or test is fits)


def more_cards(better, worse, test):
    """More cards pass, with those left face up too, and the worse turn is not sure of one.

    If both turns are sure of a card that fits, more cards that fit are still a wider choice.
    """
    if not looks_ahead_fairly(better, worse):
        return False
    (high, low), (high_open, low_open) = card_counts(better, worse, test)
    opponents = better.before.players - 1  # each may take a face-up card first
    if low_open > opponents and not (test is fits and high_open > opponents):
        return False
    is_ahead = high >= low and high + high_open > low + low_open
    return is_ahead and survives_tokens(better, worse, test)


def not_popped_already(better, worse, size):
    """The worse turn does not pop at once the set that the better turn only prepares."""
    high, low = (sum(pop.size >= size for pop in turn.pops) for turn in (better, worse))
    return high >= low


def more_sets(extra_marbles):
    def rule(better, worse):
        size = better.before.rules.min_size + extra_marbles
        is_ahead = more_cards(better, worse, pops_at_least(size))
        return is_ahead and not_popped_already(better, worse, size)

    return rule


def no_fewer_cards_fit(better, worse):
    high, low = (count_cards(turn, turn, turn.pile, fits) for turn in (better, worse))
    return not better.is_last and high >= low


def in_every_deal(better, worse, quantity):
    pairs = zip(better.in_deals, worse.in_deals, strict=True)
    return all(getattr(high, quantity) > getattr(low, quantity) for high, low in pairs)


# The rules that need more than a line


def tips_less(better, worse):
    """Tokens that are spent to avoid a tip count against it, and a tip put off is not avoided."""
    cards = [*better.pile, *better.cards_left.values()]
    can_go_on = count_cards(better, better, cards, fits) > 0
    saves_more = worse.tipped - better.tipped > max(worse.tokens - better.tokens, 0)
    return saves_more and can_go_on


def brings_more_marbles(better, worse):
    """A token that is won is a marble too, and marbles that are tipped out are lost."""
    high, low = (turn.card_size + turn.won - turn.tipped for turn in (better, worse))
    return better.card_size > worse.card_size and high > low


def avoids_jam(better, worse):
    """A turn that tips the runway out has not avoided that."""
    _, (high, low) = card_counts(better, worse, fits)
    return more_cards(better, worse, fits) and high > low == 0 and better.tipped <= worse.tipped


def has_larger_set_ready(better, worse):
    if better.before.players > 1 or not looks_ahead_fairly(better, worse):
        return False
    high, low = largest_ready_set(better, better), largest_ready_set(worse, better)
    best_prize = min(high, better.before.rules.min_size + 2)
    sizes = range(better.before.rules.min_size, better.before.rules.min_size + 3)
    survives = any(survives_tokens(better, worse, pops_at_least(n), in_pile=False) for n in sizes)
    return best_prize > low and not_popped_already(better, worse, best_prize) and survives


def has_chain_ready(better, worse):
    if better.before.players > 1 or not looks_ahead_fairly(better, worse):
        return False
    _, (high, low) = card_counts(better, worse, chains)
    is_ahead = high > low == 0 and survives_tokens(better, worse, chains, in_pile=False)
    return better.before.advanced and is_ahead and better.stars >= worse.stars


IS_NET = {
    "final": lambda b, w: b.is_last and in_every_deal(b, w, "score"),
    "points": lambda b, w: in_every_deal(b, w, "points") and in_every_deal(b, w, "score"),
    "solo": lambda b, w: b.solo_cards > w.solo_cards,
    "stars": lambda b, w: b.stars > w.stars,
    "won": lambda b, w: b.tokens > w.tokens and b.won > w.won,
    "spent": lambda b, w: b.tokens > w.tokens and len(b.spent) < len(w.spent),
    "tip": tips_less,
    "marbles": brings_more_marbles,
    "pop": more_sets(0),
    "large": more_sets(1),
    "huge": more_sets(2),
    "chain": lambda b, w: b.before.advanced and b.stars >= w.stars and more_cards(b, w, chains),
    "soloNext": lambda b, w: b.solo_cards == w.solo_cards and more_cards(b, w, completes_solo_card),
    "fit": lambda b, w: more_cards(b, w, fits),
    "jam": avoids_jam,
    "ready": has_larger_set_ready,
    "readyChain": has_chain_ready,
    "jokers": lambda b, w: b.jokers > w.jokers and b.reachable("W") > w.reachable("W"),
    "walled": lambda b, w: b.walled_in < w.walled_in,
    "crowded": lambda b, w: (
        b.runway.marble_count < w.runway.marble_count and no_fewer_cards_fit(b, w)
    ),
    "full": lambda b, w: b.full_columns < w.full_columns and no_fewer_cards_fit(b, w),
}
