"""One turn: look, ask the model, make its move, and see what changed."""

from collections.abc import Callable
from dataclasses import asdict, replace

from ibgamer.agent.answers import Answer
from ibgamer.agent.engine import fill
from ibgamer.agent.executor import MoveExecutor
from ibgamer.agent.memory import Memory, MemoryEntry, StuckDetector
from ibgamer.agent.moves import Move
from ibgamer.agent.pictures import PictureChange, size_of
from ibgamer.agent.prompter import Exchange, Prompter
from ibgamer.agent.results import AgentTurn, MoveOutcome, SentInputs, TurnPerception, TurnReply
from ibgamer.agent.screen import Screen
from ibgamer.agent.views import Frames, ModelView, ViewBuilder
from ibgamer.llm import ModelError

MAX_LOOKS = 3
MAX_FAILURES = 3
# If the state is the same, a change to less of the screen than this is only a timer or a spinning coin.
ANIMATION = 0.02

Approve = Callable[[Move, str], bool]
"""Given a move and its reason, whether to make it."""


class Agent:
    """Plays a screen one turn at a time, and keeps what carries over between turns."""

    def __init__(self, screen: Screen, prompter: Prompter, approve: Approve | None) -> None:
        self._screen, self._prompter, self._approve = screen, prompter, approve
        self._file, self._controls, settings = prompter.engine.file, prompter.controls, prompter.settings
        self._picture_options, self._needs_two_frames = settings.picture_options, settings.see == "caption"
        self._view_builder = ViewBuilder(prompter.engine, settings, prompter.budget)
        self._executor = MoveExecutor(screen, self._file.min_gap_ms, settings.realtime)
        self._memory, self._stuck = Memory(self._file.window), StuckDetector(self._controls)
        self._steps = self._looks = self._failures = 0
        self._view: ModelView | None = None
        self.says_ended: str | None = None
        # A caption needs two frames, so the game first runs for a moment.
        moment_ago = self._executor.execute(self._controls.idle(0), True) if self._needs_two_frames else None
        self._take_frames(None, moment_ago)

    def turn(self) -> AgentTurn:
        """Play one turn. Raises OutOfTokensError, or a ModelError that another try will not cure."""
        self._steps += 1
        seen, seen_ms = self._frames, self._seen_ms
        exchange = self._executor.while_asking(self._ask)
        answer = self._observed(exchange.answer)
        inputs, move = self._choose(answer)
        change, changed = self._make(move) if move else (self._skip_move(), True)
        did = f"{inputs.move}, forced because you were stuck" if inputs.by == "forced" else inputs.move
        result = " ".join(filter(None, (answer.problem, change)))
        self._memory.add(MemoryEntry(self._steps, did, answer.why, answer.note, result, changed))
        status = self._screen.status
        return AgentTurn(
            self._steps,
            TurnPerception(seen_ms, exchange.view.text, exchange.view.change, exchange.prompt, exchange.view.captions),
            TurnReply(exchange.reply, answer.why, answer.read_as, answer.problem),
            inputs,
            MoveOutcome(status.game_ms, status.score, status.ended, status.state, status.milestones, change),
            self._prompter.budget.spent,
            exchange.view.images[-1] if exchange.view.images else seen.picture,
        )

    def _ask(self) -> Exchange:
        stuck = len(self._stuck) >= self._file.tell_after
        warning = fill(self._file.stuck, count=len(self._stuck)) if stuck else ""
        try:
            if self._view is None:
                self._view = self._view_builder.build(self._frames)
                self._memory.add_result(self._view.change)
            exchange = self._prompter.ask(self._view, str(self._memory), warning)
        except ModelError as error:
            self._failures += 1
            if not error.retryable or self._failures >= MAX_FAILURES:
                raise
            failed = Answer("failed", problem=str(error).partition("\n")[0])
            return Exchange(self._view or ModelView(""), "", "", failed)
        self._failures = 0
        return exchange

    def _observed(self, answer: Answer) -> Answer:
        """The answer, once the closer look that it asks for, if any, is ready for the next turn."""
        self._looks = 0 if answer.observe is None else self._looks + 1
        if answer.observe is None:
            return answer
        if self._looks > MAX_LOOKS:
            self._looks = 0
            return replace(answer, read_as="unread", observe=None, problem="You have looked enough. Make a move.")
        if self._prompter.sees_pictures:
            try:
                zoomed = self._picture_options.zoomed(answer.observe)
            except ValueError as error:
                return replace(answer, read_as="unread", observe=None, problem=str(error))
            self._take_frames(None)
            text = "The first picture is the screen now. The second is the closer look that you asked for."
            self._view = ModelView(text, (self._frames.picture, zoomed.apply(self._screen.look())))
        return answer

    def _choose(self, answer: Answer) -> tuple[SentInputs, Move | None]:
        now = self._screen.status.game_ms
        if answer.observe is not None or answer.read_as == "failed" or self._screen.status.ended:
            did = "no move" if answer.observe is None else "observe"
            return SentInputs(now, did, "nobody", instead_of=answer.move.label if answer.move else None), None
        if answer.says_ended and not self._screen.about.detects_end:
            self.says_ended = answer.says_ended
            return SentInputs(now, "no move", "nobody"), None
        move = answer.move or self._controls.idle()
        inputs = SentInputs(now, move.label, "model" if answer.move else "idle")
        if len(self._stuck) >= self._file.force_after and (other := self._stuck.alternative(move)):
            inputs, move = SentInputs(now, other.label, "forced", instead_of=move.label), other
        if self._approve and not self._approve(move, answer.why if inputs.by == "model" else f"({inputs.by})"):
            return SentInputs(now, f"nothing, as the user declined {move.label}", "declined"), None
        return replace(inputs, parts=tuple({**asdict(held), "frames": frames} for held, frames in move.parts)), move

    def _make(self, move: Move) -> tuple[str, bool]:
        """What the move changed, in words, and whether that was anything."""
        before, state = self._frames.picture, self._frames.state
        self._take_frames(before, self._executor.execute(move, self._needs_two_frames))
        change = PictureChange.between(before, self._frames.picture)
        animated = state is not None and state == self._frames.state and change.share < ANIMATION
        changed = change.share > self._file.unchanged_below and not animated
        self._stuck.add(move, changed)
        words = str(change) if changed else "Nothing changed on the screen."
        return f"{self._screen.status.notice} {words}".strip(), changed

    def _skip_move(self) -> str:
        if self._prompter.settings.realtime and not self._looks:
            self._take_frames(None)
        return ""

    def _take_frames(self, before: bytes | None, moment_ago: bytes | None = None) -> None:
        picture, status = self._picture_options.apply(self._screen.look()), self._screen.status
        self._frames = Frames(picture, status.state, before, moment_ago and self._picture_options.apply(moment_ago))
        self._controls.picture_size, self._seen_ms, self._view = size_of(picture), status.game_ms, None
