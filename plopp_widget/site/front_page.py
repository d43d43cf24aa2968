"""The web page that shows a table. `plopp site` writes it, and `plopp play` serves it."""

import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template

from ..engine.rules import Rules, changes
from ..locales import LANGUAGES, say, words

SCRIPTS = files("plopp_widget") / "static" / "site"


def front_page(language: str | None, wheel: str | None, rules: Rules) -> dict[str, bytes]:
    """Return the contents of the page's files, by name.

    If `wheel` is the relative URL of Plopp's wheel, the page runs Python in a web worker and links
    to the notebooks. If it is None, the page sends its requests to the server that it came from.
    If `language` is None, the page uses the browser's language.
    `rules` are those of the page's first game.
    """
    page = {name: (SCRIPTS / name).read_bytes() for name in ("page.js", "page.css", "worker.js")}
    # The version is part of the files' URLs, so that a browser never uses outdated cached copies.
    version = hashlib.sha256(b"".join(page.values())).hexdigest()[:8]
    arguments = json.dumps(changes(rules))
    settings = {
        "language": language,
        "wheel": wheel,
        "version": version,
        "rules": arguments,
        "rulesId": hashlib.sha256(arguments.encode()).hexdigest()[:8] if changes(rules) else "",
        "words": {
            each: {key: text for key, text in words(each, "site").items() if "." not in key}
            for each in LANGUAGES
        },
    }
    template = Template(files(__package__).joinpath("index.html").read_text("utf-8"))
    html = template.substitute(
        language=language or "en",
        version=version,
        settings=as_script_text(settings),
        not_started="<br>".join(escape(say("site.notStarted", each)) for each in LANGUAGES),
    )
    return page | {"index.html": html.encode()}


def as_script_text(settings: object) -> str:
    """JSON for a `<script>` element. No text in it can end that element."""
    return json.dumps(settings).replace("<", "\\u003c")
