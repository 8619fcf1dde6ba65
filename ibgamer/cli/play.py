"""The `ibgamer play` command."""

import json
from functools import partial
from pathlib import Path

import click

from ibgamer.cli.options import browser_options, plan_options, record_option, seed_options
from ibgamer.cli.output import Output, json_option, number
from ibgamer.library.audits import MARK
from ibgamer.library.game import Game
from ibgamer.runtime import Episode, Options, Plan, Played, Pool, Step
from ibgamer.runtime.recorder import play_and_record
from ibgamer.runtime.results import NEVER_CHANGED

_ENDINGS = {"over": "game over", "won": "won", "time": "still alive"}
_LISTED_EPISODES = 20


@click.command("play")
@plan_options
@seed_options(default_episodes=1)
@click.option("--watch", "watching", is_flag=True, help="Play at the game's own speed, and show each decision.")
@click.option("--realtime", is_flag=True, help="Real time: never wait for the engine, but repeat its last action.")
@record_option
@browser_options
@json_option
def command(
    plan: Plan, seeds: list[int], watching: bool, realtime: bool, record: Path | None, options: Options, out: Output
) -> None:
    """Play GAME: a library id, or the path of a game.yaml or its folder."""
    on_step = partial(show_step, out, plan.game) if watching or options.headed else None
    paths: list[str] = []

    def on_recorded(path: Path) -> None:
        paths.append(str(path))
        out.note(f"Recorded {path}")

    with Pool(options) as pool, out.bar(f"Playing {plan.game.id}", len(seeds), hidden=bool(on_step)) as bar:
        played = play_and_record(
            pool, plan, seeds, record, bar.advance, on_step=on_step, on_recorded=on_recorded, realtime=realtime
        )
    for episode in played.episodes[:_LISTED_EPISODES]:
        out.say(describe_episode(episode))
    if len(seeds) > _LISTED_EPISODES:
        out.say(f"... and {len(seeds) - _LISTED_EPISODES} more, which --json lists.")
    out.say(f"{who_played(plan)}: mean {number(played.mean)}.")
    report(out, played)
    if realtime and not plan.in_page:
        ticks = sum(episode.decisions for episode in played.episodes)
        out.say(f"The engine had a new answer for {played.timing.singles.total():,} of {ticks:,} ticks.")
    out.result(
        played.to_json()
        | {"decides_in_extractor": plan.decides_in_extractor}
        | ({"recordings": paths} if paths else {})
    )


def describe_episode(episode: Episode) -> str:
    ending = f"the page left for {episode.left_for:.200}" if episode.left_for else _ENDINGS[episode.ended]
    return (
        f"seed {episode.seed}: score {number(episode.score)}, {ending} after "
        f"{episode.game_seconds:.1f} s, {episode.decisions:,} decisions, digest {episode.digest}"
    )


def who_played(plan: Plan) -> str:
    version = f" v{plan.version}" if plan.version is not None else " draft" if plan.policy else ""
    version += f" ({MARK})" if plan.decides_in_extractor else ""
    return f"{plan.game.id}{version}, {plan.engine_name}" + (f", lag {plan.lag} ms" if plan.lag else "")


def report(out: Output, played: Played) -> None:
    """Print the speed of play, and any warnings."""
    game_seconds, timing = sum(episode.game_seconds for episode in played.episodes), played.timing
    decisions = f" A decision took {timing.p50} µs (p99 {timing.p99})." if timing.p99 else ""
    out.say(f"{game_seconds:,.0f} s of game in {played.wall_seconds:.1f} s.{decisions}")
    if played.staggered:
        out.note("Seeds make no difference to this game, so each episode began a few frames later instead.", "yellow")
    if played.stripped:
        out.note(f"The guard stripped: {', '.join(played.stripped)}", "yellow")
    if played.never_changed:
        out.note(NEVER_CHANGED, "yellow")
    elif all(episode.score_never_changed for episode in played.episodes):
        out.note("The score never changed. Either nothing was scored, or `score` in game.yaml is wrong.", "yellow")
    out.page_errors(played.error_details)


def show_step(out: Output, game: Game, step: Step) -> None:
    timestep, decision = step.timestep, step.decision
    rule = "" if decision.rule is None else f"rule {decision.rule + 1}"
    if decision.probabilities:
        rule = f"p {decision.probabilities[decision.action]:.2f}"
    state = "" if timestep.state is None else json.dumps(timestep.state, separators=(",", ":"), ensure_ascii=False)
    action = game.actions[decision.action]
    line = f"{timestep.game_ms / 1000:6.2f} s  {number(timestep.score):>6}  {action:<10} {rule:<7}  {state}"
    out.note(line[: out.console.width] if out.console.is_terminal else line, "bold" if decision.action else "dim")
