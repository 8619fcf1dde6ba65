"""The `ibgamer check` command."""

import click

from ibgamer.cli.options import browser_options, plan_options_or_random, seed_options
from ibgamer.cli.output import Output, json_option
from ibgamer.cli.play import who_played
from ibgamer.runtime import Options, Plan, Pool, check
from ibgamer.runtime.results import NEVER_CHANGED


@click.command("check")
@plan_options_or_random
@seed_options(default_episodes=1)
@browser_options
@json_option
def command(plan: Plan, seeds: list[int], options: Options, out: Output) -> int:
    """Check that GAME is deterministic: play a seed twice, and compare every frame's raw input and score.

    A game with no policy is played at random. The exit status is 1 if a frame differs.
    """
    with Pool(options) as pool, out.bar(f"Checking {plan.game.id}", None):
        checked = check(pool, plan, seeds)
    if found := checked.first_difference:
        out.say(f"{who_played(plan)}: seed {found.seed} differs at frame {found.frame}, in {found.field}.")
        out.say(f"  first run:  {found.first!r:.200}\n  second run: {found.second!r:.200}")
        if checked.likely_source:
            out.say(f"Likely source: {checked.likely_source.description}.")
    else:
        out.say(f"{who_played(plan)}: identical over {checked.frames:,} frames, digest {checked.digests[0]}.")
        if checked.uses_threads:
            out.say("But it runs threads that share memory in real time, so another run may differ.")
    if checked.never_changed:
        out.note(NEVER_CHANGED, "yellow")
    if checked.left_for:
        out.note(f"The page left for {checked.left_for:.200}, which ended the episode.", "yellow")
    out.page_errors(checked.error_details)
    out.result(checked.to_json())
    return 0 if checked.identical else 1
