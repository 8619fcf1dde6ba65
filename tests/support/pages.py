"""For tests of the web UI in a real browser."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
