"""Notebooks and zip files as a class hands them in."""

import io
import json
import zipfile


def notebook(*cells, **plopp):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": code, "metadata": {"plopp": plopp}})


def zipped(contents):
    """A zip file of these texts or bytes by name. A name that ends in a slash is a folder."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def write_files(folder, contents):
    for name, content in contents.items():
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            file.mkdir()
        else:
            file.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
