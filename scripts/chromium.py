"""The headless browser that tests and scripts share."""

import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).resolve().parent.parent))
from run import chromium_on_path


@contextmanager
def chromium():
    """Launch the Chromium on the PATH, or else the one that `python run.py test` downloads."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_on_path(), args=["--disable-gpu", "--disable-quic"]
        )
        try:
            yield browser
        finally:
            browser.close()
