"""Checks of what the user gives the Add dialog: that it is a page, and that its score and end show in play."""

from ibgamer.adding import GameDraft
from ibgamer.adding.guessing import without_file_name
from ibgamer.adding.scoring import text_shown
from ibgamer.errors import InputError
from ibgamer.runtime import Episode, Job, Pool, make_plan
from ibgamer.survey.experiments import redefined

_SEEDS = (1, 2, 3)
_SECONDS = 30
_PAGE_TYPES = ("text/html", "application/xhtml+xml", "image/svg+xml")


def require_page(pool: Pool, draft: GameDraft) -> None:
    """A browser shows a style sheet or a picture in a page of its own making, which would pass for a game."""
    job = Job(make_plan(draft.game, "random"), 1)
    [kind] = pool.map(lambda each: pool.session(each).evaluate("document.contentType"), [job])
    if kind not in _PAGE_TYPES:
        raise InputError(f"{draft.location.url} is {kind!s:.60}, not a web page. Give the address of the game's page.")


def doubt_about(pool: Pool, draft: GameDraft, key: str, words: str | None) -> str | None:
    """Why the entry `score` or `over` may be wrong, by random play. `words` are the text that it reads, if it does."""
    if words is not None:
        is_shown = any(episode.ended == "over" for episode in _random_play(pool, draft, over=text_shown(words)))
        return None if is_shown else f"“{words:.80}” never appeared on the screen in random play. Check its spelling."
    episodes = _random_play(pool, draft, **{key: draft.entries[key]})
    if key == "score":
        return None if any(episode.score for episode in episodes) else "It stayed at 0 in random play."
    return None if any(episode.ended == "over" for episode in episodes) else "It was never true in random play."


def with_lasting_score(pool: Pool, draft: GameDraft) -> GameDraft:
    """With the score at its highest, if the game wipes it as it ends. Every such episode would otherwise score 0."""
    score, over = draft.entries["score"], draft.entries.get("over")
    ended = [each for each in _random_play(pool, draft, score, over) if each.ended == "over"] if over else []
    if not ended or any(each.score for each in ended):
        return draft
    peak = f'ibgamer.peak({score}, "score")'
    if not any(each.score for each in _random_play(pool, draft, peak, over) if each.ended == "over"):
        return draft
    return draft.giving({"score": peak}, "The game sets it back to 0 as it ends, so its highest value counts.")


def _random_play(pool: Pool, draft: GameDraft, score: str = "0", over: str | None = None) -> list[Episode]:
    plan = make_plan(redefined(draft.game, score=score, over=over), "random", seconds=_SECONDS)
    try:
        return pool.episodes([Job(plan, seed) for seed in _SEEDS])
    except InputError as error:
        raise without_file_name(draft, error) from None
