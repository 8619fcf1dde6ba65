import pytest

from ibgamer.ui.wording import in_page_words


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("world", {"settings": {"population": 3}, "count": 9}, "“For how many” is from 1 to the population"),
        ("train", {"game": "dino", "coder": "anthropic"}, "ANTHROPIC_API_KEY is not set. Put it in the .env"),
        ("train", {"game": "dino", "coder": "search", "minutes": -1}, "Minutes must be"),
        ("train", {"game": "dino", "coder": "search", "iterations": 5000}, "Candidates must be"),
        ("watch", {"game": "dino", "players": [{"engine": "laya", "version": 1}]}, "Distil one on the Train page."),
        ("add/open", {}, "address: fill this in."),
    ],
)
def test_a_refusal_names_the_pages_control(ui, path, body, words):
    error = ui.try_post(path, **body).json()["error"]
    assert (words in error, "--" in error, "ibgamer " in error) == (True, False, False), error


def test_a_remedy_that_needs_a_terminal_is_left_out_but_never_the_cause():
    assert in_page_words("It is there.\nEdit it, or choose another --id. Or wait.") == "It is there. Or wait."
    assert in_page_words("Two plays differ. Run `ibgamer check`.") == "Two plays differ."
    assert in_page_words("score: --lives is no number.") == "score: --lives is no number."
