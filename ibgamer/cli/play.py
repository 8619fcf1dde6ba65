"""ibgamer play"""

import json
from pathlib import Path

import click

from ibgamer.cli.options import browser_options, plan_options, record_option, seed_options
from ibgamer.cli.output import Output, json_option, number
from ibgamer.library.game import Game
from ibgamer.runtime import Episode, Job, Options, Plan, Played, Pool, Step, Trace, play, watch
from ibgamer.runtime.recorder import recording_paths, write_recording
from ibgamer.runtime.recording import make_recording

_ENDINGS = {"over": "game over", "won": "won", "time": "still alive"}
_LISTED_EPISODES = 20


@click.command("play")
@plan_options
@seed_options(default_episodes=1)
@click.option("--watch", "watching", is_flag=True, help="Play at the game's own speed, and show each decision.")
@click.option("--realtime", is_flag=True, help="Never wait for the engine: its last action goes on meanwhile.")
@record_option
@browser_options
@json_option
def command(
    plan: Plan, seeds: list[int], watching: bool, realtime: bool, record: Path | None, options: Options, out: Output
) -> None:
    """Play GAME: a library id, or the path of a game.yaml or its folder."""
    paths = recording_paths(record, seeds) if record else {}
    trace, shown = Trace(every=1 if record else 0), watching or options.headed
    with Pool(options) as pool:
        if shown or realtime:
            on_step = (lambda step: show_step(out, plan.game, step)) if shown else (lambda _: None)
            played = watch(pool, plan, seeds, on_step, trace=trace, realtime=realtime)
        else:
            with out.bar(f"Playing {plan.game.id}", len(seeds)) as bar:
                played = play(pool, plan, seeds, bar.advance, trace=trace)
        if paths:
            _record(out, pool, plan, played, paths)
    for episode in played.episodes[:_LISTED_EPISODES]:
        out.say(describe_episode(episode))
    if len(seeds) > _LISTED_EPISODES:
        out.say(f"... and {len(seeds) - _LISTED_EPISODES} more, which --json lists.")
    out.say(f"{who_played(plan)}: mean {number(played.mean)}.")
    report(out, played)
    if realtime and not plan.in_page:
        ticks = sum(episode.decisions for episode in played.episodes)
        out.say(f"The engine had a new answer for {played.timing.singles.total():,} of {ticks:,} ticks.")
    out.result(played.to_json() | ({"recordings": [str(path) for path in paths.values()]} if paths else {}))


def _record(out: Output, pool: Pool, plan: Plan, played: Played, paths: dict[int, Path]) -> None:
    with out.bar("Recording", len(paths)) as bar:
        for seed, path in paths.items():
            episode = next(episode for episode in played.episodes if episode.seed == seed)
            recording = make_recording(Job(plan, seed), [step.decision for step in episode.steps], episode)
            write_recording(pool, recording, path, plan.game)
            out.note(f"Recorded {path}")
            bar.advance()


def describe_episode(episode: Episode) -> str:
    return (
        f"seed {episode.seed}: score {number(episode.score)}, {_ENDINGS[episode.ended]} after "
        f"{episode.game_seconds:.1f} s, {episode.decisions:,} decisions, digest {episode.digest}"
    )


def who_played(plan: Plan) -> str:
    version = "" if plan.version is None else f" v{plan.version}"
    return f"{plan.game.id}{version}, {plan.engine_name}" + (f", lag {plan.lag} ms" if plan.lag else "")


def report(out: Output, played: Played) -> None:
    """How fast it went, and what the user should know about it."""
    game_seconds, timing = sum(episode.game_seconds for episode in played.episodes), played.timing
    decisions = f" A decision took {timing.p50} µs (p99 {timing.p99})." if timing.p99 else ""
    out.say(f"{game_seconds:,.0f} s of game in {played.wall_seconds:.1f} s.{decisions}")
    if played.staggered:
        out.note("Seeds make no difference to this game, so each episode began a few frames later instead.", "yellow")
    if played.stripped:
        out.note(f"The guard stripped: {', '.join(played.stripped)}", "yellow")
    for error in played.errors[:3]:
        out.note(f"The page threw: {error}", "yellow")


def show_step(out: Output, game: Game, step: Step) -> None:
    timestep, decision = step.timestep, step.decision
    rule = "" if decision.rule is None else f"rule {decision.rule + 1}"
    if decision.probabilities:
        rule = f"p {decision.probabilities[decision.action]:.2f}"
    state = "" if timestep.state is None else json.dumps(timestep.state, separators=(",", ":"), ensure_ascii=False)
    action = game.actions[decision.action]
    line = f"{timestep.game_ms / 1000:6.2f} s  {number(timestep.score):>6}  {action:<10} {rule:<7}  {state}"
    out.note(line[: out.console.width] if out.console.is_terminal else line, "bold" if decision.action else "dim")
