"""One turn: look, ask the model, make its move, and see what changed."""

from collections.abc import Callable
from dataclasses import asdict, replace

from ibgamer.agent.engine import fill
from ibgamer.agent.memory import Entry, Memory, Rut
from ibgamer.agent.moves import Move
from ibgamer.agent.performer import Performer
from ibgamer.agent.pictures import Change, Lens, size_of
from ibgamer.agent.player import Player, Thought
from ibgamer.agent.replies import Answer
from ibgamer.agent.results import Inputs, Outcome, Perceived, Replied, Turn
from ibgamer.agent.screen import Screen
from ibgamer.agent.sights import CaptionSight, Frames, Sight, View
from ibgamer.llm import ModelError

MAX_LOOKS = 3
MAX_FAILURES = 3
# If the state is the same, a change to less of the screen than this is only a timer or a spinning coin.
ANIMATION = 0.02

Approve = Callable[[Move, str], bool]
"""Given a move and its reason, whether to make it."""


class Agent:
    def __init__(self, screen: Screen, player: Player, sight: Sight, lens: Lens, approve: Approve | None) -> None:
        self._screen, self._player, self._sight, self._lens, self._approve = screen, player, sight, lens, approve
        self._file, self._controls = player.engine.file, player.controls
        self._performer = Performer(screen, self._file.min_gap_ms, player.realtime)
        self._memory, self._rut = Memory(self._file.window), Rut(self._controls)
        self._glimpses = isinstance(sight, CaptionSight)
        self._steps = self._looks = self._failures = 0
        self._view: View | None = None
        self.says_ended: str | None = None
        # A caption needs two frames, so the game first runs for a moment.
        self._take_frames(None, self._performer.perform(self._controls.idle(0), True) if self._glimpses else None)

    def turn(self) -> Turn:
        """Raises OutOfTokens, or a ModelError that another try will not cure."""
        self._steps += 1
        seen, seen_ms = self._frames, self._seen_ms
        thought = self._performer.while_thinking(self._think)
        answer = self._observed(thought.answer)
        inputs, move = self._choose(answer)
        change, changed = self._make(move) if move else (self._stand_by(), True)
        did = f"{inputs.move}, forced because you were stuck" if inputs.by == "forced" else inputs.move
        result = " ".join(filter(None, (answer.problem, change)))
        self._memory.add(Entry(self._steps, did, answer.why, answer.note, result, changed))
        status = self._screen.status
        return Turn(
            self._steps,
            Perceived(seen_ms, thought.view.text, thought.view.change, thought.prompt, thought.view.captions),
            Replied(thought.reply, answer.why, answer.way, answer.problem),
            inputs,
            Outcome(status.game_ms, status.score, status.ended, status.state, status.milestones, change),
            self._player.meter.spent,
            thought.view.images[-1] if thought.view.images else seen.picture,
        )

    def _think(self) -> Thought:
        stuck = len(self._rut) >= self._file.tell_after
        warning = fill(self._file.stuck, count=len(self._rut)) if stuck else ""
        try:
            if self._view is None:
                self._view = self._sight.see(self._frames)
                self._memory.add_result(self._view.change)
            thought = self._player.think(self._view, str(self._memory), warning)
        except ModelError as error:
            self._failures += 1
            if not error.retryable or self._failures >= MAX_FAILURES:
                raise
            return Thought(self._view or View(""), "", "", Answer("failed", problem=str(error).partition("\n")[0]))
        self._failures = 0
        return thought

    def _observed(self, answer: Answer) -> Answer:
        """The answer, once the closer look that it asks for, if any, is ready for the next turn."""
        self._looks = 0 if answer.observe is None else self._looks + 1
        if answer.observe is None:
            return answer
        if self._looks > MAX_LOOKS:
            self._looks = 0
            return replace(answer, way="unread", observe=None, problem="You have looked enough. Make a move.")
        if self._player.has_eyes:
            try:
                closer = self._lens.closer(answer.observe)
            except ValueError as error:
                return replace(answer, way="unread", observe=None, problem=str(error))
            self._take_frames(None)
            text = "The first picture is the screen now. The second is the closer look that you asked for."
            self._view = View(text, (self._frames.picture, closer.show(self._screen.look())))
        return answer

    def _choose(self, answer: Answer) -> tuple[Inputs, Move | None]:
        status = self._screen.status
        if answer.observe is not None or answer.way == "failed" or status.ended:
            did = "no move" if answer.observe is None else "observe"
            return Inputs(status.game_ms, did, "nobody", instead_of=answer.move.label if answer.move else None), None
        if answer.says_ended and not self._screen.about.judged:
            self.says_ended = answer.says_ended
            return Inputs(status.game_ms, "no move", "nobody"), None
        move = answer.move or self._controls.idle()
        inputs = Inputs(status.game_ms, move.label, "model" if answer.move else "idle")
        if len(self._rut) >= self._file.force_after and (other := self._rut.way_out(move)):
            inputs, move = Inputs(status.game_ms, other.label, "forced", instead_of=move.label), other
        if self._approve and not self._approve(move, answer.why if inputs.by == "model" else f"({inputs.by})"):
            return Inputs(status.game_ms, f"nothing, as the user declined {move.label}", "declined"), None
        return replace(inputs, parts=tuple({**asdict(held), "frames": frames} for held, frames in move.parts)), move

    def _make(self, move: Move) -> tuple[str, bool]:
        """What the move changed, in words, and whether that was anything."""
        before, state = self._frames.picture, self._frames.state
        self._take_frames(before, self._performer.perform(move, self._glimpses))
        change = Change.between(before, self._frames.picture)
        animated = state is not None and state == self._frames.state and change.share < ANIMATION
        changed = change.share > self._file.unchanged_below and not animated
        self._rut.add(move, changed)
        words = str(change) if changed else "Nothing changed on the screen."
        return f"{self._screen.status.notice} {words}".strip(), changed

    def _stand_by(self) -> str:
        if self._player.realtime and not self._looks:
            self._take_frames(None)
        return ""

    def _take_frames(self, before: bytes | None, moment_ago: bytes | None = None) -> None:
        picture, status = self._lens.show(self._screen.look()), self._screen.status
        self._frames = Frames(picture, status.state, before, moment_ago and self._lens.show(moment_ago))
        self._controls.picture_size, self._seen_ms, self._view = size_of(picture), status.game_ms, None
