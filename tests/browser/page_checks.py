"""Checks that several browser tests share."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def assert_accessible(page):
    options = {"runOnly": WCAG, "resultTypes": ["violations"]}
    found = Axe().run(page, context=".plopp", options=options).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def requests_sent(light):
    """The names of all requests that a LightPage has sent so far.

    Calls from the page reach Python in order. So once one more call has returned, no request is
    still on its way, and a test can assert that none was sent.
    """
    light.page.evaluate("toPython(null).then(hear)")
    return [request["do"] for request in light.requests]
