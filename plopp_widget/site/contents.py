"""The files that a student sees in JupyterLite: Plopp's notebooks, and the teacher's material.

Each file is on the site twice. It is in files/ under its own name, for links that download it.
It is also in copies/, named by its hash and with an ending that every web server knows. The
listing of its folder names that copy, and js/site/notebook/files.ts reads it from there.
"""

import json
import mimetypes
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from ..locales import LANGUAGES, Phrase, say
from ..teaching.notebooks.writing import Edition
from .downloads import sha256
from .material import is_notebook

MATERIAL = "material"  # Students' saved work refers to this folder, so its name never changes.


def contents_files(material: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the files with their copies and listings, by their paths in the notebooks/ folder."""
    contents = {f"{MATERIAL}/{name}": content for name, content in material.items()}
    for language in LANGUAGES:
        texts = Edition(language, "browser").files()
        if material:
            texts["index.ipynb"] = _with_links(texts["index.ipynb"], list(material), language)
        contents |= {f"{language}/{name}": text.encode() for name, text in texts.items()}

    site = {f"files/{name}": content for name, content in contents.items()}
    listings: dict[PurePosixPath, dict[str, object]] = {}
    for name, content in contents.items():
        path = PurePosixPath(name)
        # Uploading by FTP may change the line endings in a .txt file, which only a notebook bears.
        copy = f"copies/{sha256(content)[:16]}.{'txt' if is_notebook(name) else 'bin'}"
        site[copy] = content
        model = _model(path, "notebook" if is_notebook(name) else "file")
        model |= {"size": len(content), "mimetype": mimetypes.guess_type(name)[0], "copy": copy}
        for parent in path.parents:
            listings.setdefault(parent, {})[model["name"]] = model
            model = _model(parent, "directory")
    for folder, models in listings.items():
        listing = json.dumps({"content": list(models.values())})
        site[str("api/contents" / folder / "all.json")] = listing.encode()
    return site


def _model(path: PurePosixPath, kind: str) -> dict[str, Any]:
    """An entry of a folder's listing, as in Jupyter's contents API."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    model = {"name": path.name, "path": str(path), "type": kind, "writable": True}
    return model | {"created": now, "last_modified": now, "content": None, "format": None}


def _with_links(index: str, names: list[str], language: str) -> str:
    """The index notebook, with a first cell that links to the teacher's files."""

    def link(name: str) -> str:
        text = re.sub(r"[^\w ./-]|_", lambda found: f"&#{ord(found[0])};", name)
        return f"- [{text}](../{MATERIAL}/{quote(name)})"

    lines = [f"# {say('material.heading', language)}", "", *map(link, filter(is_notebook, names))]
    if others := [link(name) for name in names if not is_notebook(name)]:
        tag = "<details>" if any(map(is_notebook, names)) else "<details open>"
        summary = f"<summary>{say('material.other_files', language)}</summary>"
        lines += ["", tag + summary, "", *others, "", "</details>"]
    cell = {"cell_type": "markdown", "id": "cell-material", "metadata": {}}
    notebook = json.loads(index)
    notebook["cells"].insert(0, cell | {"source": "\n".join(lines)})
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def changes_since(
    published: Mapping[str, list[str]], material: Mapping[str, bytes]
) -> Iterator[Phrase]:
    """What a new build changes in the material, given the manifest of the older site."""
    prefix = f"notebooks/files/{MATERIAL}/"
    for path, hashes in published.items():
        if (name := path.removeprefix(prefix)) == path:
            continue
        if name not in material:
            yield say("material.removed", file=name)
        elif is_notebook(name) and sha256(material[name]) not in hashes:
            yield say("material.updated", file=name)
