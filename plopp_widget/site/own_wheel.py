"""Plopp itself as a wheel, packed from the files that are running. It needs no checkout."""

import base64
import hashlib
import zipfile
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# In a browser these would be fetched and never used.
_LEFT_OUT = "static/site/", "site/", "teaching/grading/", "teaching/notebooks/sources/"
_REQUIRES = "anywidget", "ipywidgets", "numpy", "tqdm"


def pack_plopp(folder: Path) -> Path:
    """The wheel's name holds a hash of its contents, so no browser keeps a stale one."""
    release = version("plopp-widget")
    info = f"plopp_widget-{release}.dist-info"
    metadata = ["Metadata-Version: 2.1", "Name: plopp-widget", f"Version: {release}"]
    metadata += ["License: MIT", *(f"Requires-Dist: {name}" for name in _REQUIRES)]
    contents = {
        f"plopp_widget/{name}": file.read_bytes()
        for file in sorted(PACKAGE.rglob("*"))
        if file.is_file()
        and "__pycache__" not in file.parts
        and not (name := file.relative_to(PACKAGE).as_posix()).startswith(_LEFT_OUT)
    }
    contents[f"{info}/METADATA"] = "\n".join([*metadata, ""]).encode()
    contents[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in contents.items()]
    contents[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()

    build = hashlib.sha256(contents[f"{info}/RECORD"]).hexdigest()[:8]
    wheel = folder / f"plopp_widget-{release}-0{build}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return wheel


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
