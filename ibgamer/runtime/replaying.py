"""Plays a recording's inputs again, and says how the result and the game's files compare."""

import math
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.runtime.combinations import with_combinations
from ibgamer.runtime.job import Job
from ibgamer.runtime.plan import FRAME_MS, Lag, make_plan
from ibgamer.runtime.playing import OnStep, at_game_speed
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.recording import CORRECTIONS, Recording, Result, definition_hash, short_names
from ibgamer.runtime.results import Episode


@dataclass(frozen=True)
class Replayed:
    """The result of a replay. `version` ran beside the inputs, and `changed` names files that are not as recorded."""

    recording: Recording
    episode: Episode
    version: int | None
    changed: tuple[str, ...]

    @property
    def differences(self) -> dict[str, tuple[Any, Any]]:
        """For each part of the result that differs, what was recorded and what it is now."""
        now = Result.of(self.episode)
        return {
            name: (then, getattr(now, name)) for name, then in self.recording.result or () if then != getattr(now, name)
        }

    @property
    def identical(self) -> bool | None:
        """None if the recording holds no result."""
        return not self.differences if self.recording.result else None

    @property
    def possible_cause(self) -> str | None:
        """If the result differs, what has been corrected in ibgamer since the recording was made."""
        since = [what for version, what in CORRECTIONS.items() if version > self.recording.emulation]
        if not (since and self.differences):
            return None
        return f"An earlier ibgamer made this recording. Pages now get what a real browser gives in {'; '.join(since)}."

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.recording.game,
            "version": self.version,
            "identical": self.identical,
            "changed_files": list(self.changed),
            "possible_cause": self.possible_cause,
            "recorded": self.recording.result and self.recording.result.model_dump(),
            "episode": self.episode.to_json(),
            "page_errors": list(self.episode.errors),
            "error_details": [error.to_json() for error in self.episode.error_details],
            "failed_loads": [vars(load) for load in self.episode.failed_loads],
        }


def replay_job(recording: Recording, game: Game, version: Version | None = None) -> Job:
    """Every recorded decision is forced. Run it up to `recording.decisions`."""
    game = with_combinations(game, (action for _, action, *_ in recording.inputs))
    tick, lag = recording.tick_frames * FRAME_MS, Lag(recording.lag_ms, recording.lag_ms)
    plan = replace(
        make_plan(game, "random", seconds=recording.seconds, tick=round(tick), lag=lag), stagger=recording.stagger
    )
    if version:
        version.policy.check(game.actions, f"Version {version.number} of {game.id}")
        plan = plan.with_policy(version.policy, version.number)
    return Job(plan, recording.seed, forced=dict(enumerate(recording.decisions_for(game))))


def replay(
    pool: Pool,
    recording: Recording,
    game: Game | None = None,
    *,
    inputs_only: bool = False,
    on_step: OnStep | None = None,
    freeze_timeout_s: float = math.inf,
) -> Replayed:
    """The recorded policy runs too, if the library has it, unless `inputs_only`. `on_step` holds play to game speed."""
    game = game or recording.find_game()
    version = None if inputs_only else _recorded_version(recording, game)
    job = replay_job(recording, game, version)
    session = pool.session(replace(job, plan=replace(job.plan, freeze_timeout_s=freeze_timeout_s)))
    if on_step:
        at_game_speed(session, on_step, until=recording.decisions)
    else:
        session.run(recording.decisions)
    episode = session.result()
    return Replayed(recording, episode, session.job.plan.version, changed_files(pool, recording, game))


def _recorded_version(recording: Recording, game: Game) -> Version | None:
    versions = map(game.history.version, reversed(game.history.numbers()) if recording.policy else ())
    return next((version for version in versions if version.policy.hash == recording.policy), None)


def changed_files(pool: Pool, recording: Recording, game: Game) -> tuple[str, ...]:
    """After a replay. A file that it did not ask for is no sign of a change: play may have gone another way."""
    now = short_names(game, pool.site(game).served)
    edited = [game.file.name] if recording.definition not in (None, definition_hash(game)) else []
    return (*edited, *(name for name, then in recording.files.items() if now.get(name, then) != then))
