import pytest

from plopp_widget.teaching.notebooks import source

TEXT = """\
Everywhere
::: en
Hello
::: de if-browser
Hallo

```python unless-browser
if True:
    # en: A note.
    # de: Eine Notiz.
    set_language("{language}")  # kept
```
```text
not a cell
```
"""


def texts(language, *circumstances):
    return [cell.text for cell in source.parse("x", TEXT).cells(language, set(circumstances))]


def test_an_edition_keeps_the_cells_and_comments_whose_conditions_hold():
    code, rest = 'if True:\n    # {}\n    set_language("{}")  # kept', "```text\nnot a cell\n```"
    assert texts("en") == ["Everywhere", "Hello", code.format("A note.", "en"), rest]
    assert texts("de") == ["Everywhere", code.format("Eine Notiz.", "de"), rest]
    assert texts("de", "browser") == ["Everywhere", "Hallo", rest]
    assert texts("fr") == texts("en")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("::: if-brwoser\nx", "unknown condition 'if-brwoser'"),
        ("```python\nx = 1", "never closed"),
        ("```python de\nx = 1\n```", "code has no language"),
    ],
)
def test_a_faulty_source_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        source.parse("x", text)


@pytest.mark.parametrize("name", ["index", "01-play", "05-flood-fill", "06-combinatorics"])
@pytest.mark.parametrize("place", ["folder", "browser", "checkout"])
def test_german_has_every_cell_and_comment_that_english_has(name, place):
    english, german = (source.read(name).cells(each, {place}) for each in ("en", "de"))
    assert [cell.kind for cell in english] == [cell.kind for cell in german]
    for one, other in zip(english, german, strict=True):
        assert one.text.count("#") == other.text.count("#")
        assert one.kind == "code" or one.text != other.text
