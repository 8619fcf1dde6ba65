"""What the learner makes of recordings, with no browser."""

from dataclasses import replace

import numpy as np
import pytest

from ibgamer.learning.families import propose
from ibgamer.library.game import Action
from ibgamer.survey.mechanics.boards import find_well, widened
from ibgamer.survey.mechanics.experience import Experience, Recording
from ibgamer.survey.mechanics.understanding import understand

KEYS = {"wait": Action(), "left": Action(hold=["ArrowLeft"]), "right": Action(hold=["ArrowRight"])}
ALL = KEYS | {"fire": Action(hold=["Space"]), "click": Action(click=(0.5, 0.5), aim=True)}


def recording(frames, actions, gains, lost=False, aims=None):
    """Each frame is a list of (look, x, y), and an object's track is its look."""
    looks = sorted({look for frame in frames for look, _, _ in frame})
    rows = [
        [tick, looks.index(look), looks.index(look), x, y, 10, 10, 0, 0, 0]
        for tick, frame in enumerate(frames)
        for look, x, y in frame
    ]
    aims, cameras = aims or [(np.nan, np.nan)] * len(frames), [(0, 0)] * len(frames)
    objects = np.array(rows, float).reshape(-1, 10)
    return Recording(1, 0, True, lost, looks, objects, list(actions), aims, np.array(gains, float), cameras, (200, 200))


def known_from(recordings, actions):
    return understand(Experience(recordings), actions, 50, (0, 0, 1, 1))


def steered(rng, ticks, actions):
    """Held choices, and the places to which `left` and `right` take a player."""
    taken, places = np.repeat(rng.integers(actions, size=ticks), 5)[:ticks].tolist(), [100.0]
    for action in taken[:-1]:
        places.append(float(np.clip(places[-1] + {1: -6, 2: 6}.get(action, 0), 0, 200)))
    return taken, places


def test_a_score_that_comes_only_at_the_end_is_no_reward_for_losing():
    frames = [[("me", 0, 0)]] * 10
    assert Experience([recording(frames, [0] * 10, [0] * 9 + [50], lost=True)]).gain.tolist() == [5] * 10
    assert Experience([recording(frames, [0] * 10, [5] + [0] * 8 + [5])]).gain.tolist() == [5] + [0] * 8 + [5]


def test_it_stays_near_what_pays_and_taps_the_key_that_steers_nothing():
    rng, recordings = np.random.default_rng(1), []
    for _ in range(12):
        (taken, places), lamp = steered(rng, 200, 4), rng.uniform(20, 180)
        frames = [[("me", x, 100), ("lamp", lamp, 80)] for x in places]
        recordings.append(recording(frames, taken, [abs(x - lamp) < 25 for x in places]))
    known = known_from(recordings, dict(list(ALL.items())[:4]))
    best = next(it for it in propose(known) if it.design.startswith("attraction"))
    assert {role: [known.seen.name(it) for it in kinds] for role, kinds in best.roles.items()} == {
        "player": ["me"],
        "reward": ["lamp"],
        "danger": [],
    }
    assert [rule.do for rule in best.policy.rules.rules] == ["fire", None]


def test_a_jump_that_is_cut_only_after_its_first_tick_is_fitted_so_and_a_crouch_that_dives_is_tried():
    rng, recordings = np.random.default_rng(1), []
    for _ in range(12):
        taken, y, vy, frames, heights = (
            np.repeat(rng.integers(3, size=200), rng.integers(1, 9, 200))[:400],
            0,
            0,
            [],
            [],
        )
        for action in taken:
            frames.append([("me", 20, 180 + y - (height := 5 if action == 2 and not y else 10) / 2)])
            heights.append(height)
            vy = (-24 if action == 1 else 0) if not y else -9 if not action and -24 < vy < -12 else vy + 3
            vy += 6 * (action == 2 and y < 0)
            y = min(0, y + vy)
        recordings.append(played := recording(frames, taken.tolist(), [0] * len(frames)))
        played.objects[:, 6] = heights
    actions = {"wait": Action(), "jump": Action(hold=["Space"]), "duck": Action(hold=["ArrowDown"])}
    known = known_from(recordings, actions)
    wait = known.avatar.motion.actions["wait"]
    assert wait["fastestRise"] == -9 and -24 < wait["cutFrom"] < -21
    assert any("dives: true" in it.policy.extractor for it in propose(known))


def test_it_aims_at_the_look_whose_clicks_paid():
    rng, recordings = np.random.default_rng(1), []
    for _ in range(4):
        frames = [[("mole", 50, 50), ("stone", 150, 50)]] * 100
        clicked = [rng.choice([50, 150]) if tick % 5 == 0 else None for tick in range(100)]
        aims = [(x / 200, 0.25) if x else (np.nan, np.nan) for x in clicked]
        recordings.append(recording(frames, [int(bool(x)) for x in clicked], [x == 50 for x in clicked], aims=aims))
    known = known_from(recordings, {"wait": Action(), "click": ALL["click"]})
    first = next(it for it in propose(known) if it.design.startswith("pointing"))
    assert [known.seen.name(it) for it in first.roles["target"]] == ["mole"]


@pytest.mark.parametrize("seed", range(80))
def test_odd_recordings_give_only_policies_that_name_the_games_actions(seed):
    rng, recordings = np.random.default_rng(seed), []
    actions = dict(list(ALL.items())[: rng.integers(1, 6)])
    shown, moves, pay = rng.choice([0, 0.5, 1, 1]), rng.choice([0, 3, 90]), rng.choice([0, 0, 0.1, 1])
    for ticks in rng.choice([1, 2, 30, 200], rng.integers(1, 6)):
        taken, places = steered(rng, ticks, len(actions))
        frames = [[("me", x, 100), ("rock", 50, 50 + moves * rng.random())] for x in places]
        frames = [[it for it in frame if rng.random() < shown] for frame in frames]
        recordings.append(recording(frames, taken, rng.random(ticks) < pay, lost=rng.random() < 0.5))
    for proposal in propose(known_from(recordings, actions)):
        named = {name for rule in proposal.policy.rules.rules for name in rule.choose or [rule.do]}
        assert named <= set(actions) and "NaN" not in proposal.policy.extractor


def test_a_well_reaches_to_its_frame_though_play_never_filled_its_last_column():
    frames = [
        [(f"block {x} {y}", 15 + 10 * x, 195 - 10 * y) for y in range(depth) for x in range(6)]
        + [("block top", 45, 75)]
        for depth in (0, 1, 2, 3, 4)
    ]
    played = recording(frames, [0] * 5, [0] * 5)
    objects = np.vstack([[0, 1, 99, 45, 135, 70, 130, 0, 0, 0], played.objects * [1, 0, *[1] * 8]])
    seen = Experience([replace(played, looks=["block", "frame"], objects=objects)] * 2)
    well = find_well(seen)
    assert (well.origin, well.columns, well.rows) == ((15, 75), 6, 13)
    assert widened(seen, well) == replace(well, columns=7)


def test_a_player_whose_units_are_small_is_found():
    rng = np.random.default_rng(1)
    plays = [steered(rng, 200, 3) for _ in range(6)]
    recordings = [recording([[("me", x / 100, 1)] for x in places], taken, [0] * 200) for taken, places in plays]
    assert known_from(recordings, KEYS).players[0].controls("x")


def test_a_walk_whose_speed_wavers_on_the_way_down_is_no_fall():
    rng, recordings = np.random.default_rng(1), []
    for _ in range(12):
        taken, y, way, frames = rng.choice(3, 200, p=(0.84, 0.08, 0.08)).tolist(), 1000, 1, []
        for tick, action in enumerate(taken):
            frames.append([("me", 100, y)])
            way = {1: -1, 2: 1}.get(action, way)
            y += 3 + tick % 4 if way > 0 else -4
        recordings.append(recording(frames, taken, [0] * 200))
    known = known_from(recordings, {"wait": Action(), "up": Action(press=["w"]), "down": Action(press=["s"])})
    assert not known.avatar.motion.falls
