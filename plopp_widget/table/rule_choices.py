"""The rules that the form for a new game offers, and rules as a page shows them."""

from dataclasses import replace

from ..engine.checks import integer
from ..engine.rules import HOUSE_RULES, STANDARD, Rules, changes
from ..formats.objects import json_object
from .protocol import ChangedRules, HouseRules
from .table import Table


def changed_rules(rules: Rules) -> ChangedRules:
    changed = changes(rules).items()
    return {name: int(value) if isinstance(value, int) else 1 for name, value in changed}


def rule_choices(table: Table) -> list[Rules]:
    """What a new game can be based on: the last game's rules, and those that the table began with.

    The first is the default. That is the table's own rules, if they differ from the standard in
    more than `HOUSE_RULES`. Two that differ only in those count as one.
    """
    own, previous = table.first_rules, table.latest_non_puzzle
    last = previous.chosen_rules if previous else own
    if not other_changes(own, last):
        return [last]
    return [own, last] if other_changes(own, STANDARD) else [last, own]


def rules_for_new_game(table: Table, choice: object, house_rules: HouseRules | None) -> Rules:
    choices = rule_choices(table)
    rules = choices[integer("rules", choice, 0, len(choices) - 1)]
    return rules if house_rules is None else with_house_rules(rules, house_rules)


def with_house_rules(rules: Rules, house_rules: HouseRules) -> Rules:
    """The rules with the house rules that a page has sent, which this function checks."""
    return replace(rules, **json_object(house_rules, HOUSE_RULES))


def other_changes(one: Rules, other: Rules) -> bool:
    """Whether the two differ in a rule that the form has no field for."""
    names = (changes(one).keys() | changes(other).keys()) - set(HOUSE_RULES)
    return any(getattr(one, name) != getattr(other, name) for name in names)
