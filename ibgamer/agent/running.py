"""A whole run of the agent: turns until the game ends or a limit is reached, logged as they happen."""

from collections import Counter
from collections.abc import Callable
from typing import Any, cast

from ibgamer.agent.engine import AgentEngine
from ibgamer.agent.log import AgentLog
from ibgamer.agent.prompter import Prompter
from ibgamer.agent.report import write_report
from ibgamer.agent.results import AgentRun, AgentTurn, StopReason
from ibgamer.agent.screen import Screen
from ibgamer.agent.settings import AgentSettings
from ibgamer.agent.turns import Agent, Approve
from ibgamer.errors import IbgamerError, InputError
from ibgamer.llm import NoImagesError, OutOfTokensError


def run_agent(
    screen: Screen,
    engine: AgentEngine,
    settings: AgentSettings,
    on_turn: Callable[[AgentTurn], None] | None = None,
    approve: Approve | None = None,
) -> AgentRun:
    """Play the screen. A failure or a KeyboardInterrupt, which a callback may raise too, ends the run with its log
    and report whole: `AgentRun.ended` is then "error" or "stopped"."""
    if approve and settings.realtime:
        raise InputError("--confirm stops the game for each move, and --realtime never stops it. Leave one out.")
    game, prompter = screen.about, Prompter(screen.about, engine, settings)
    heading: dict[str, Any] = {"game": game.id, "seed": game.seed, "model": engine.client.name, "see": settings.see}
    log = AgentLog(settings.folder, heading | {"goal": prompter.goal, "realtime": settings.realtime})
    counts: Counter[str] = Counter()
    stop: StopReason = "steps"
    claimed, error = None, None
    try:
        agent = Agent(screen, prompter, approve)
        while counts["steps"] < settings.steps and not screen.status.ended and not claimed:
            turn = agent.turn()
            counts.update(["steps", turn.reply.read_as, turn.inputs.by])
            claimed = agent.says_ended
            log.add(turn)
            if on_turn:
                on_turn(turn)
    except OutOfTokensError:
        stop = "tokens"
    except KeyboardInterrupt:
        stop = "stopped"
    except NoImagesError as failure:
        stop, error = "error", f"{failure}\nOr use --see state, or --see caption with a --caption-model that does."
    except IbgamerError as failure:
        stop, error = "error", str(failure)
    status = screen.status
    run = AgentRun(
        **heading,
        ended=stop if error else cast(StopReason, status.ended or claimed or stop),
        on_models_word=bool(claimed),
        score=status.score,
        game_seconds=round(status.game_ms / 1000, 3),
        steps=counts["steps"],
        unread=counts["unread"],
        failed=counts["failed"],
        forced=counts["forced"],
        milestones={name: status.milestones.get(name) for name in game.milestones},
        tokens=prompter.budget.spent,
        log=log.path,
        report=log.path.with_name("report.html"),
        error=error,
    )
    is_intact = not error and (status.ended or stop != "stopped")  # Ctrl-C may have cut a move short.
    last_picture = settings.picture_options.apply(screen.look()) if is_intact else None
    log.finish(run, prompter.system, last_picture)
    write_report(run.log, run.report)
    return run
