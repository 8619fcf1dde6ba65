"""The `ibgamer replay` command."""

from functools import partial
from pathlib import Path

import click

from ibgamer.cli.options import browser_options, record_option, url_option
from ibgamer.cli.output import Output, first_few, json_option
from ibgamer.cli.play import describe_episode, show_step
from ibgamer.errors import GameError, InputError, PolicyError
from ibgamer.library.registry import find_game
from ibgamer.runtime import Options, Pool
from ibgamer.runtime.recorder import is_video, recording_paths, write_recording
from ibgamer.runtime.recording import make_recording, read_recording
from ibgamer.runtime.replaying import Replayed, changed_files, replay, replay_job


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--inputs-only", is_flag=True, help="Just play the inputs: run no policy, and accept any result.")
@click.option("--game", "name", metavar="GAME", help="Play the inputs on this game.  [default: the recorded one]")
@click.option("--watch", "watching", is_flag=True, help="Play at the game's own speed, and show each decision.")
@url_option
@record_option
@browser_options
@json_option
def command(
    file: Path,
    inputs_only: bool,
    name: str | None,
    url: str | None,
    watching: bool,
    record: Path | None,
    options: Options,
    out: Output,
) -> None:
    """Reproduce FILE, a recording from `play --record`. Exits with 1 if the result differs."""
    if is_video(file):
        raise InputError(f"{file} holds pictures, not inputs. For a replay, record to a name that ends in .json.")
    recording = read_recording(file)
    game = (find_game(name) if name else recording.find_game()).at(url)
    targets = recording_paths(record, [recording.seed]) if record else {}
    job = replay_job(recording, game)
    on_step = partial(show_step, out, job.plan.game) if watching or options.headed else None
    with Pool(options) as pool:
        try:
            replayed = replay(pool, recording, game, inputs_only=inputs_only, on_step=on_step)
        except (GameError, InputError, PolicyError):
            if changed := changed_files(pool, recording, game):
                out.note(_describe_changes(changed), "yellow")
            raise
        for path in targets.values():
            again = make_recording(job, list(job.forced.values())[: replayed.episode.decisions], replayed.episode)
            kept = {"engine": recording.engine, "policy": recording.policy}
            write_recording(pool, again.model_copy(update=kept), path, game)
            out.note(f"Recorded {path}")
    _report(out, replayed, inputs_only)
    out.result(replayed.to_json())
    if replayed.differences and not inputs_only:
        raise click.exceptions.Exit(1)


def _report(out: Output, replayed: Replayed, inputs_only: bool) -> None:
    out.say(describe_episode(replayed.episode))
    if replayed.recording.policy and replayed.version is None and not inputs_only:
        out.note("The policy that made this recording is not in the library, so its inputs were played without it.")
    out.page_errors(replayed.episode.error_details)
    if differences := replayed.differences:
        parts = (f"{name.replace('_', ' ')} {now} (recorded: {then})" for name, (then, now) in differences.items())
        out.say(f"The result differs: {', '.join(parts)}.")
    else:
        out.say("Identical to the recording." if replayed.identical else "The recording holds no result to compare.")
    if replayed.possible_cause:
        out.say(f"{replayed.possible_cause} That may be the cause.")
    if replayed.changed:
        out.say(_describe_changes(replayed.changed))
    elif differences and replayed.recording.files:
        out.say("The game's files are as recorded. `ibgamer check` tells whether the game repeats itself here.")


def _describe_changes(changed: tuple[str, ...]) -> str:
    return f"The game's files changed since the recording: {first_few(changed)}."
