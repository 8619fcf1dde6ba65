"""A whole run of the agent: turns until the game ends or a limit is reached, logged as they happen."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast

from ibgamer.agent.engine import Engine
from ibgamer.agent.log import Log
from ibgamer.agent.meter import Meter, OutOfTokens
from ibgamer.agent.moves import Controls, MoveError
from ibgamer.agent.pictures import Lens
from ibgamer.agent.player import Player
from ibgamer.agent.report import write_report
from ibgamer.agent.results import Run, Stop, Turn
from ibgamer.agent.screen import Screen
from ibgamer.agent.sights import CaptionSight, PictureSight, Sight, StateSight
from ibgamer.agent.turns import Agent, Approve
from ibgamer.errors import IbgamerError, InputError
from ibgamer.llm import Client, NoImagesError

MAX_GOAL = 4000
MAX_STEPS = 10_000


@dataclass(frozen=True)
class Settings:
    """`goal` replaces the game's own. `captioner` is the vision model of `see="caption"`, by default the one that
    plays. `folder` takes the log and the report, by default a new one in the home."""

    goal: str | None = None
    see: Literal["screen", "state", "caption"] = "screen"
    steps: int = 100
    tokens: int = 400_000
    realtime: bool = False
    native: bool = True
    lens: Lens = field(default_factory=Lens)
    captioner: Client | None = None
    folder: Path | None = None

    def __post_init__(self) -> None:
        if len(self.goal or "") > MAX_GOAL:
            raise InputError(f"The goal is longer than the limit of {MAX_GOAL:,} characters. Shorten it.")


def run_agent(
    screen: Screen,
    engine: Engine,
    settings: Settings,
    on_turn: Callable[[Turn], None] | None = None,
    approve: Approve | None = None,
) -> Run:
    """Play the screen. A failure or a KeyboardInterrupt, which a callback may raise too, ends the run with its log
    and report whole: `Run.ended` is then "error" or "stopped"."""
    if approve and settings.realtime:
        raise InputError("--confirm stops the game for each move, and --realtime never stops it. Leave one out.")
    meter = Meter(settings.tokens, engine.file)
    player = _player(screen, engine, settings, meter)
    heading = {"game": screen.about.id, "seed": screen.about.seed, "model": engine.client.name, "see": settings.see}
    log = Log(settings.folder, heading | {"goal": player.goal, "realtime": settings.realtime})
    counts: Counter[str] = Counter()
    stop: Stop = "steps"
    claimed, error = None, None
    try:
        agent = Agent(screen, player, _sight(engine, settings, meter), settings.lens, approve)
        while counts["steps"] < settings.steps and not screen.status.ended and not claimed:
            turn = agent.turn()
            counts.update(["steps", turn.reply.read_as, turn.inputs.by])
            claimed = agent.says_ended
            log.add(turn)
            if on_turn:
                on_turn(turn)
    except OutOfTokens:
        stop = "tokens"
    except KeyboardInterrupt:
        stop = "stopped"
    except NoImagesError as failure:
        stop, error = "error", f"{failure}\nOr use --see state, or --see caption with a --caption-model that does."
    except IbgamerError as failure:
        stop, error = "error", str(failure)
    status = screen.status
    run = Run(
        game=screen.about.id,
        seed=screen.about.seed,
        model=engine.client.name,
        see=settings.see,
        ended=stop if error else cast(Stop, status.ended or claimed or stop),
        on_models_word=bool(claimed),
        score=status.score,
        game_seconds=round(status.game_ms / 1000, 3),
        steps=counts["steps"],
        unread=counts["unread"],
        failed=counts["failed"],
        forced=counts["forced"],
        milestones={name: status.milestones.get(name) for name in screen.about.milestones},
        tokens=meter.spent,
        log=log.path,
        report=log.path.with_name("report.html"),
        error=error,
    )
    log.finish(run, player.system, settings.lens.show(screen.look()) if status.ended and not error else None)
    write_report(run.log, run.report)
    return run


def _player(screen: Screen, engine: Engine, settings: Settings, meter: Meter) -> Player:
    about = screen.about
    goal = (settings.goal or about.goal).strip()
    if not goal:
        raise InputError(f'{about.id} states no goal. Say what to do with --goal "...".')
    try:
        controls = Controls(about, engine.file.actions.get(about.id), settings.lens)
    except MoveError as error:
        raise InputError(f"{engine.path}: actions.{about.id}: {error}") from None
    return Player(engine, meter, controls, goal, settings.see == "screen", settings.realtime, settings.native)


def _sight(engine: Engine, settings: Settings, meter: Meter) -> Sight:
    if settings.see == "caption":
        return CaptionSight(settings.captioner or engine.client, engine.file.caption, meter)
    return StateSight() if settings.see == "state" else PictureSight(engine.file.pictures)
