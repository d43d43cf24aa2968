"""A saved exercise: its cases, results and texts as JSON, with no code. See docs/teaching.md."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...engine.checks import flag, integer, items, shown
from ...formats.objects import json_object, place
from ...locales import LANGUAGES, Phrase, cause_of, grouped, say, translated
from .cases import FORM_ERRORS, CaseRunner, SolvedCase, equal, unchanged
from .checkers import (
    MAX_CASES,
    MAX_ITEMS,
    FunctionChecker,
    HiddenValue,
    LocalizedText,
    StoredResults,
    ValueChecker,
    checked_text,
)
from .fingerprints import Fingerprint, fingerprint
from .limits import MAX_LINES
from .stored_values import decode, encode

FORMAT = 1
MAX_BYTES = 10_000_000
SETTINGS = "name", "variable", "stretch", "hints", "shortcuts"  # arguments of `Exercise`

_NORMALIZERS: dict[str, Callable[[Any], Any]] = {
    function.__qualname__: function
    for function in (
        *(set, frozenset, sorted, list, tuple, dict, Counter, len, sum),
        *(str, int, float, bool, abs, round),
        *(str.lower, str.upper, str.casefold, str.strip, str.split),
    )
}
_KEYS = "exercise_format", *SETTINGS, "normalize", "mistakes"
_FUNCTION_KEYS = "may_change_arguments", "too_long", "uses_caret", "cases"


# Writing


def to_bytes(
    settings: Mapping[str, Any], checker: ValueChecker | FunctionChecker
) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to be left out."""
    if type(checker) not in (ValueChecker, FunctionChecker):
        raise ValueError(say("stored.own_rule"))
    left_out: list[str] = [say("stored.without_advice")] if checker.advice else []
    data = {"exercise_format": FORMAT, **settings}
    data["hints"] = list(map(_stored_text, data["hints"]))
    data["normalize"] = _normalizer_name(checker.normalize)
    if isinstance(checker, ValueChecker):
        hidden = checker.hidden or _hidden(checker)
        data["value"] = {"kinds": hidden.kinds, **_stored_fingerprint(hidden.fingerprint)}
    else:
        left_out += [say("stored.without_smaller")] if checker.smaller else []
        left_out += [say("stored.without_helpers")] if checker.helpers else []
        data |= {
            "may_change_arguments": checker.runner.may_change_arguments,
            "too_long": _stored_text(checker.too_long),
            "uses_caret": checker.uses_caret,
            "cases": list(_stored_cases(checker)),
        }
    data["mistakes"] = []
    for index, (wrong, text) in enumerate(checker.mistakes):
        try:
            data["mistakes"].append(
                {"advice": _stored_text(text), **_stored_mistake(checker, wrong)}
            )
        except FORM_ERRORS as error:
            left_out.append(say("stored.without_mistake", n=index + 1, cause=cause_of(error)))
    content = _as_text(data).encode(errors="backslashreplace")  # JSON reads that escape too
    if len(content) > MAX_BYTES:
        raise ValueError(say("stored.too_large", most=grouped(MAX_BYTES)))
    return content, left_out


def _normalizer_name(normalize: Callable[[Any], Any]) -> str | None:
    if normalize is unchanged:
        return None
    for name, function in _NORMALIZERS.items():
        if function is normalize:
            return name
    raise ValueError(say("stored.normalize", names=tuple(_NORMALIZERS)))


def _stored_text(text: LocalizedText) -> LocalizedText:
    if isinstance(text, Phrase):
        return {language: translated(text, language) for language in LANGUAGES}
    return text


def _hidden(checker: ValueChecker) -> HiddenValue:
    with place("reference"):
        return HiddenValue(fingerprint(checker.normalize(checker.reference)), checker.kinds)


def _stored_fingerprint(found: Fingerprint) -> dict[str, Any]:
    return {"salt": found.salt, "sha256": found.digest, "shifts": list(found.shifts.items())}


def _stored_cases(checker: FunctionChecker) -> Iterator[dict[str, Any]]:
    for index, case in enumerate(checker.cases):
        with place(f"cases[{index}]"):
            arguments, result = encode(list(case.arguments), is_argument=True), encode(case.value)
            again = checker.normalize(decode(result))  # `str` shows a Counter unlike a dict
            if equal(again, case.normalized) != equal(case.normalized, case.normalized):
                raise ValueError(say("stored.type", type=type(case.value).__name__))
        stored = {"arguments": arguments, "result": result, "max_lines": case.max_lines}
        yield stored | ({"budget": case.budget} if case.budget else {})


def _stored_mistake(checker: ValueChecker | FunctionChecker, wrong: Any) -> dict[str, Any]:
    if isinstance(checker, ValueChecker):  # a near miss would give the right value away
        known = isinstance(wrong, Fingerprint)
        return _stored_fingerprint(wrong if known else fingerprint(checker.normalize(wrong)))
    if not callable(wrong) and not isinstance(wrong, StoredResults):
        return {"result": encode(wrong)}
    results = []
    for result in checker.results_of(wrong, checker.cases):
        if result.call.failure:
            raise ValueError(say("stored.mistake_fails", failure=result.call.failure))
        results.append(encode(result.call.value))
    return {"results": results}


def _as_text(data: Mapping[str, Any]) -> str:
    """JSON with a line for each setting, hint, case and mistake."""

    def dump(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def entry(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {dump(each)}" for each in value) + "\n  ]"
        return dump(value)

    return "{\n" + ",\n".join(f'  "{key}": {entry(data[key])}' for key in data) + "\n}\n"


# Reading


def from_bytes(content: bytes) -> tuple[dict[str, Any], ValueChecker | FunctionChecker]:
    """The settings, which `Exercise` checks itself, and the checker."""
    data = _parse(content)
    if not isinstance(data, dict) or "exercise_format" not in data:
        raise ValueError(say("stored.no_format"))
    with place("exercise_format"):
        if integer(say("files.it"), data["exercise_format"], 1) > FORMAT:
            given = shown(data["exercise_format"])
            raise ValueError(say("files.newer", given=given, known=FORMAT))
    data = json_object(data, [*_KEYS, *(["value"] if "value" in data else _FUNCTION_KEYS)])
    if data["normalize"] not in (None, *_NORMALIZERS):
        raise ValueError(say("stored.normalize", names=tuple(_NORMALIZERS)))
    if not isinstance(data["variable"], str):
        raise ValueError(say("stored.not_text", name="variable", value=shown(data["variable"])))
    normalize = _NORMALIZERS.get(data["normalize"], unchanged)
    read = _read_value_checker if "value" in data else _read_function_checker
    return {key: data[key] for key in SETTINGS}, read(data, normalize)


def _parse(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise ValueError(say("stored.too_large", most=grouped(MAX_BYTES)))
    try:
        return json.loads(content)
    except UnicodeDecodeError as error:
        raise ValueError(say("files.encoding", byte=error.start, encoding=error.encoding)) from None
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno, "cause": error.msg}
        raise ValueError(say("files.not_json", None, **where)) from None
    except (ValueError, RecursionError):
        raise ValueError(say("rule_file.unreadable")) from None


def _read_value_checker(data: dict[str, Any], normalize: Callable[[Any], Any]) -> ValueChecker:
    with place("value"):
        value = json_object(data["value"], ["kinds", "salt", "sha256", "shifts"])
        before, after = map(str, items("kinds", value["kinds"], 2))
        hidden = HiddenValue(_read_fingerprint(value), (before, after))
    mistakes = []
    for index, entry in enumerate(items("mistakes", data["mistakes"], 0, MAX_ITEMS)):
        with place(f"mistakes[{index}]"):
            entry = json_object(entry, ["advice", "salt", "sha256", "shifts"])
            mistakes.append((_read_fingerprint(entry), checked_text(entry["advice"])))
    return ValueChecker(data["name"], data["variable"], None, normalize, mistakes, hidden=hidden)


def _read_fingerprint(data: dict[str, Any]) -> Fingerprint:
    for key, digits in ("salt", 16), ("sha256", 64):
        if not isinstance(data[key], str) or not re.fullmatch(f"[0-9a-f]{{{digits}}}", data[key]):
            raise ValueError(say("stored.no_value", value=shown({key: data[key]})))
    shifts = {}
    for pair in items("shifts", data["shifts"], 0, MAX_BYTES):
        match pair:
            case [int(number), int(shift) | float(shift)] if 0 <= shift <= 2:
                shifts[number] = shift
            case _:
                raise ValueError(say("stored.no_value", value=shown(pair)))
    return Fingerprint(data["salt"], data["sha256"], shifts)


def _read_function_checker(
    data: dict[str, Any], normalize: Callable[[Any], Any]
) -> FunctionChecker:
    cases, mistakes = [], []
    for index, entry in enumerate(items("cases", data["cases"], 1, MAX_CASES)):
        with place(f"cases[{index}]"):
            entry = json_object(entry, ["arguments", "result", "max_lines"], ["budget"])
            arguments = items("arguments", decode(entry["arguments"]), 0, MAX_BYTES)
            result = decode(entry["result"])
            max_lines = integer("max_lines", entry["max_lines"], 1000)
            budget = integer("budget", entry.get("budget", 0), 0)
            try:
                cases.append(SolvedCase(arguments, result, normalize(result), max_lines, budget))
            except FORM_ERRORS:
                raise ValueError(say("stored.no_value", value=shown(result))) from None
    for index, entry in enumerate(items("mistakes", data["mistakes"], 0, MAX_ITEMS)):
        with place(f"mistakes[{index}]"):
            key = "results" if isinstance(entry, dict) and "results" in entry else "result"
            wrong = decode(json_object(entry, ["advice", key])[key])
            if key == "results":
                wrong = StoredResults(items(key, wrong, len(cases)))
            mistakes.append((wrong, checked_text(entry["advice"])))
    may_change = flag("may_change_arguments", data["may_change_arguments"])
    return FunctionChecker(
        data["name"],
        data["variable"],
        None,
        normalize,
        mistakes,
        runner=CaseRunner(None, normalize, MAX_LINES, may_change),
        given_cases=(),
        stored_cases=cases,
        too_long=checked_text(data["too_long"]),
        uses_caret=flag("uses_caret", data["uses_caret"]),
    )
