"""Sphinx settings. One site holds the manual's Markdown pages and the reference."""

import inspect

from ipywidgets import Widget
from sphinx.util.inspect import stringify_signature

project = "Plopp"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_title = "Plopp"
html_show_copyright = False
exclude_patterns = ["README.md"]  # index.rst includes it
myst_heading_anchors = 3  # the same anchors as on GitHub

default_role = "py:obj"  # a public name in single backticks becomes a link
autodoc_default_options = {"members": True}
autodoc_inherit_docstrings = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"  # the docstrings say it in words, and aliases such as Bot grow very long
napoleon_attr_annotations = False
toc_object_entries_show_parents = "hide"

# A link to a name that the reference lacks fails the build, unless it is an argument's name.
nitpicky = True
nitpick_ignore_regex = [("py:obj", "[a-z_]+"), ("py:exc", "traitlets.TraitError")]


def skip_tuple_fields(app, what, name, member, skip, options):
    """Leave out a named tuple's fields, which its docstring lists under Attributes."""
    return skip or (member.__doc__ or "").startswith("Alias for field number")


def widget_signature(app, what, name, thing, options, signature, returns):
    """Show the arguments of a widget's `__init__`, and not those of traitlets' `__new__`."""
    if what == "class" and issubclass(thing, Widget):
        init = inspect.signature(thing.__init__)
        without_self = init.replace(parameters=list(init.parameters.values())[1:])
        return stringify_signature(without_self, show_annotation=False), None


def link_to_top_level(app, env, node, text):
    """Let a docstring in `counting` or `rl` link to a name of `plopp_widget`."""
    page, target = node.get("refdoc"), f"plopp_widget.{node['reftarget']}"
    return env.domains["py"].resolve_xref(env, page, app.builder, "obj", target, node, text)


def setup(app):
    app.connect("autodoc-process-signature", widget_signature)
    app.connect("missing-reference", link_to_top_level)
    app.connect("autodoc-skip-member", skip_tuple_fields)
