"""Start Firefox and WebKit through Selenium, without downloading anything or opening a window.

They need Debian's `firefox-esr`, `webkit2gtk-driver` and `xvfb`, and a `geckodriver` on the PATH.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

os.environ["SE_OFFLINE"] = "true"
os.environ["SE_AVOID_STATS"] = "true"


def find_program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on the PATH. .ci/run shows how to install it.")


@contextmanager
def firefox(width=1280, height=800):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(find_program("geckodriver"))
    ) as driver:
        driver.set_window_size(width, height)
        yield driver


@contextmanager
def webkit(width=1280, height=800):
    """WebKitGTK has no headless mode, so it runs on a virtual display."""
    with virtual_display(width, height) as display:
        settings = {"DISPLAY": display}
        service = webdriver.WebKitGTKService(
            find_program("WebKitWebDriver"), env=os.environ | settings
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(width, height)
            yield driver


BROWSERS = {"firefox": firefox, "webkit": webkit}


@contextmanager
def virtual_display(width, height):
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def wait_for(driver, script, *arguments, seconds=120):
    """Wait until a JavaScript expression is truthy, and return its value."""
    return WebDriverWait(driver, seconds, poll_frequency=0.1).until(
        lambda _: driver.execute_script(f"return {script}", *arguments), f"waited for {script}"
    )
