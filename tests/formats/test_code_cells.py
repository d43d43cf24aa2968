"""What can be read from the code of a cell."""

import ast

import pytest

from plopp_widget.formats.code_cells import (
    has_placeholder,
    names_read,
    statement_texts,
    syntax_tree,
)


def test_statements_keep_their_own_text():
    texts = statement_texts("a = 1; b = 2  # both\r\n@cache\r\ndef f(): pass\r\n!ls")
    assert texts[:2] == ["a = 1; b = 2  # both", "@cache\ndef f(): pass"]
    assert texts[2:] == ["get_ipython().system('ls')\n"]
    assert statement_texts("a = 1\nb = (") == ["a = 1\nb = ("]


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%%capture out\n%time a = 1\nb = %time f()", "a = 1\nb = f()"),
        ("if a:\n  %pip install x\n  f?", "if a:\n    pass\n    pass"),
        ("%time a = = 1\nb = (15\n% 8)", "pass\nb = 15 % 8"),
        ("%%bash\na=1", "pass"),
    ],
)
def test_a_magic_is_replaced_with_the_code_that_it_runs(cell, python):
    assert ast.unparse(syntax_tree(cell)) == python


def test_only_global_names_are_read():
    tree = ast.parse("def f(a):\n  return [b for b in c if a]\nd += e.g\nh = 1")
    assert names_read(tree) == {"c", "d", "e"}
    assert names_read(ast.parse("return a")) == set()


def test_dots_are_a_placeholder_unless_they_are_an_index():
    assert not any(has_placeholder(ast.parse(code)) for code in ("a[...]", "a[..., 0]", "'...'"))
    assert all(
        has_placeholder(ast.parse(code)) for code in ("if ...: 1", "a[f(...)]", "a[... + 1]")
    )
