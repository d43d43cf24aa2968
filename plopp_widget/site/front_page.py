"""The page that is a table and little else. `plopp site` writes it and `plopp play` serves it."""

import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template

from ..locales import LANGUAGES, say, words

SCRIPTS = files("plopp_widget") / "static" / "site"


def front_page(language: str | None, wheel: str | None) -> dict[str, bytes]:
    """The page's files, by name.

    With the path of Plopp's `wheel`, the page runs Python in a web worker, and links to the
    notebooks. Without one it asks its server. With no `language`, it takes the browser's.
    """
    page = {name: (SCRIPTS / name).read_bytes() for name in ("page.js", "page.css", "worker.js")}
    version = hashlib.sha256(b"".join(page.values())).hexdigest()[:8]
    settings = {
        "language": language,
        "wheel": wheel,
        "version": version,
        "words": {each: words(each, "site") for each in LANGUAGES},
    }
    template = Template(files(__package__).joinpath("index.html").read_text("utf-8"))
    html = template.substitute(
        language=language or "en",
        version=version,
        settings=json.dumps(settings).replace("<", "\\u003c"),
        not_started="<br>".join(escape(say("site.notStarted", each)) for each in LANGUAGES),
    )
    return page | {"index.html": html.encode()}
