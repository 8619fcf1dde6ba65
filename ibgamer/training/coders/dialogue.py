"""One round with a model: it tries drafts on the workbench, turn by turn, until it submits one."""

from dataclasses import dataclass, replace

from ibgamer.briefing.writing import fitted, render
from ibgamer.errors import PolicyError
from ibgamer.llm import Prompt
from ibgamer.training.coders.requests import MAX_REQUESTS, Answer, offered_tools, tool_lines
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.workbench import RequestError, Workbench

MAX_TURNS = 12
_RESULT_LENGTH = 12_000


@dataclass(frozen=True)
class Turn:
    """A reply that made requests. `results` has each of those in words, with what came of it."""

    number: int
    words: str
    changed: str
    results: tuple[tuple[str, str], ...]
    images: tuple[bytes, ...]


class Dialogue:
    """The turns so far, and the prompt for the next.

    A prompt is one message, so that every client takes it. It only grows at its end, so a service can cache the rest.
    """

    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._turns: list[Turn] = []

    @property
    def turn(self) -> int:
        """The number of the next, from 1."""
        return len(self._turns) + 1

    def take_turn(self, answer: Answer) -> None:
        """Run an answer's requests. A mistake in one is its result."""
        results, images = [], []
        for request in answer.requests[:MAX_REQUESTS]:
            try:
                finding = request.run(self._workbench)
            except (PolicyError, RequestError) as error:
                results.append((str(request), f"It failed: {error}"))
            else:
                results.append((str(request), finding.text))
                images += [finding.image] if finding.image else []
        results += [(str(each), "Not run: too many requests.") for each in answer.requests[MAX_REQUESTS:][:1]]
        changed = "".join(f"\n(It changed the {part}.)" for part, text in vars(answer.draft).items() if text)
        self._turns.append(Turn(self.turn, answer.words, changed, tuple(results), tuple(images)))

    def prompt(self, brief: Prompt, calls: bool, last: bool) -> Prompt:
        """The brief, the tools and the turns. The tools are offered as `calls`, or else in plain text."""
        if last and not self._turns:
            return brief
        lines = [] if calls else tool_lines(brief=False)
        tools = render("tools", tools=lines, turns=MAX_TURNS, seeds=PRACTICE, most=MAX_REQUESTS)
        images = self._turns[-1].images if self._turns else ()
        stable = f"{brief.text}\n\n{tools}"
        text = "\n\n".join(filter(None, [stable, self._history(self._turns, _RESULT_LENGTH, images, last)]))
        brief = replace(brief, stable_text=len(stable), stable_images=len(brief.images))
        return replace(brief, text=text, images=brief.images + images, tools=offered_tools() if calls else ())

    def short_text(self, tokens: int, last: bool) -> str:
        """What follows a short brief: the tools and the last turn alone, with its results cut to about `tokens`."""
        if last and not self._turns:
            return ""
        tools = render("tools", short=True, tools=tool_lines(brief=True))
        turns = self._turns[-1:]
        cut = fitted(lambda limit: Prompt("", self._history(turns, limit, (), last)), tokens, _RESULT_LENGTH)
        return f"{tools}\n\n{cut.text}".strip()

    def _history(self, turns: list[Turn], limit: int, images: tuple[bytes, ...], last: bool) -> str:
        draft = vars(self._workbench.draft)
        return render("turns", turns=turns, limit=limit, images=len(images), last=last, **draft) if turns else ""
