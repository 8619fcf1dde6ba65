"""Words for what each action does: a paragraph for each try."""

from collections.abc import Sequence
from itertools import groupby

from ibgamer.library.game import Definition, Read
from ibgamer.survey.effects import AIM, ActionRollouts, find_effect, find_player, foreground
from ibgamer.survey.experiments import Rollout
from ibgamer.survey.motion import track
from ibgamer.survey.objects import GameObject
from ibgamer.survey.values import compact, fields, number

_SHOWN = 6


def describe_actions(definition: Definition, rounds: Sequence[ActionRollouts]) -> list[str]:
    describe = _by_fields if isinstance(definition.perception, Read) else _by_objects
    paragraphs = []
    for tried in rounds:
        baseline, changed, unchanged = tried.baseline, dict[str, Rollout](), []
        for name, tapped in tried.tapped.items():
            when = f"{f', at {AIM}' * definition.actions[name].aim}, from {tried.start_ms:.0f} ms"
            once, held = f"{name} once, then idle{when}", tried.held[name]
            both = {once: tapped, f"{name} at every decision{when}": held}
            shown = {f"{once}, and the same if kept up": tapped} if tapped.raws == held.raws else both
            changed |= {_heading(label, each): each for label, each in shown.items() if each.differs_from(baseline)}
            unchanged += [label for label, each in both.items() if not each.differs_from(baseline)]
        idle = f"{next(iter(definition.actions))} at every decision, from {tried.start_ms:.0f} ms"
        paragraphs += describe(changed, _heading(idle, baseline), baseline) if changed else []
        paragraphs += [f"{label}: no difference from idle." for label in unchanged]
    return paragraphs if rounds else ["The game ends at once when left alone, so there is nothing to compare with."]


def _heading(label: str, rollout: Rollout) -> str:
    return f"{label} (the game ended: {rollout.last.ended}):" if rollout.last.ended else f"{label}:"


def _series(values: Sequence[str]) -> str:
    """The values in a row. Equal neighbours are written once, with their count."""
    runs = ((value, len(list(run))) for value, run in groupby(values))
    return " ".join(f"{value}(x{count})" if count > 1 else value for value, count in runs)


def _by_fields(rollouts: dict[str, Rollout], idle_heading: str, baseline: Rollout) -> list[str]:
    def leaves(rollout: Rollout) -> list[dict[str, str]]:
        found = (fields(raw.value, 200, "raw") for raw in rollout.raws)
        return [{path: compact(it)[:40] for path, it in each if not isinstance(it, dict | list)} for each in found]

    def paragraph(heading: str, frames: list[dict[str, str]], paths: Sequence[str]) -> str:
        rows = (f"  {path:.100}: {_series([frame.get(path, 'missing') for frame in frames])}" for path in paths)
        return "\n".join([heading, *rows])

    usual, paragraphs, every = leaves(baseline), [], []
    for heading, rollout in rollouts.items():
        pairs = zip(frames := leaves(rollout), usual, strict=False)
        differing = (path for one, other in pairs for path in one | other if one.get(path) != other.get(path))
        every += (paths := list(dict.fromkeys(differing))[:_SHOWN])
        paragraphs.append(paragraph(heading, frames, paths))
    return [paragraph(idle_heading, usual, list(dict.fromkeys(every))[: 2 * _SHOWN]), *paragraphs]


def _by_objects(rollouts: dict[str, Rollout], idle_heading: str, baseline: Rollout) -> list[str]:
    usual = foreground(baseline)
    effects = {heading: find_effect(foreground(rollout), usual) for heading, rollout in rollouts.items()}
    player = find_player(effects.values())
    paragraphs = ["\n".join([idle_heading, *_path(track(player, usual[1:]))])] if player else []
    for heading, effect in effects.items():
        if effect:
            moved = [f"{kind} dx {number(x)} dy {number(y)}" for kind, (x, y) in effect.scrolling.items()]
            notes = {"also differing then": effect.others, "moving otherwise than in idle, by the end": moved}
            lines = _path(effect.path) + [f"  {note}: {'; '.join(kinds[:3])}" for note, kinds in notes.items() if kinds]
            paragraphs.append("\n".join([f"{heading} first differs at step {effect.step}", *lines]))
        elif rollouts[heading].last.ended:
            paragraphs.append(f"{heading} until then, things moved as in idle.")
        else:
            paragraphs.append(f"{heading} nothing new appeared: something went, or text or the background changed.")
    return paragraphs


def _path(path: Sequence[GameObject]) -> list[str]:
    sources = list(dict.fromkeys(step.source for step in path))[:3]
    poses = list(dict.fromkeys(step.pose for step in path if step.pose))[:_SHOWN]
    lines = [f"  thing: {' or '.join(sources)} {' '.join(poses)}".rstrip()]
    lines += [f"  {key}: {_series([number(getattr(step, key)) for step in path])}" for key in "xy"]
    return [*lines, f"  size: {_series([f'{step.w:.0f}x{step.h:.0f}' for step in path])}"]
