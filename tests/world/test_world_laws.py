from collections import Counter

import pytest

from ibgamer.world.actions import WorldAction
from ibgamer.world.benchmark import measure_speed
from ibgamer.world.canvas import NOBODY
from ibgamer.world.engine_files import load_engine
from ibgamer.world.run import Limits, run_world
from ibgamer.world.settings import WorldSettings
from ibgamer.world.view_text import describe
from ibgamer.world.world import World

PAINT, ACCEPT = WorldAction("paint"), WorldAction("accept")


def staged(*places, food=(), energy=None, **settings):
    """A world with its inhabitants and food exactly here, in which nothing grows."""
    world = World(WorldSettings(**{"size": 16, "population": len(places), "decay": 0} | settings))
    canvas = world._canvas
    canvas._groves.clear()
    canvas.occupant[:], canvas.food[:] = NOBODY, 0
    for who, (one, (x, y)) in enumerate(zip(world._all, places, strict=True)):
        one.x, one.y, one.known_food, canvas.occupant[y, x] = x, y, None, who
        one.energy = energy[who] if energy else one.energy
    for x, y in food:
        canvas.food[y, x] = 1
    world._look()
    return world


def means(world):
    return [(body.energy, body.land) for body in world.scene.bodies]


def turns_of(settings, turns, engine="rules"):
    played = []
    run_world(settings, [load_engine(engine)], Limits(turns), on_turn=played.append)
    return played


@pytest.mark.parametrize("engine", ["rules", "random"])
def test_a_seed_gives_the_same_world_on_every_turn_and_another_seed_does_not(engine):
    def digests(seed):
        return [turn.scene.digest() for turn in turns_of(WorldSettings(seed=seed, temperature=1), 60, engine)]

    assert digests(7) == digests(7)
    assert not set(digests(7)) & set(digests(8))


def test_one_of_two_gets_a_contested_cell_and_the_seed_alone_decides_which():
    def winner(seed, order):
        world = staged((4, 4), (6, 4), food=[(5, 4)], energy=(50, 50), seed=seed)
        results = world.step(dict([(0, WorldAction("east")), (1, WorldAction("west"))][::order]))
        who = world.scene.occupant[4, 5]
        assert results[who].endswith("and ate")
        assert results[1 - who].startswith("could not move")
        assert sorted(means(world)) == [(50, 0), (70, 0)]
        return who

    winners = [winner(seed, 1) for seed in range(40)]
    assert winners == [winner(seed, -1) for seed in range(40)]
    assert 10 <= sum(winners) <= 30


@pytest.mark.parametrize("seed", range(6))
def test_an_acceptance_comes_before_painting_whatever_the_lots(seed):
    world = staged((4, 4), (6, 4), energy=(10.5, 50), seed=seed)
    world.step({0: WorldAction("buy", to=1, price=10)})
    results = world.step({0: PAINT, 1: ACCEPT})
    assert results[1].startswith("traded")
    assert results[0] == "did not paint: too little energy"


def test_the_edge_stops_a_move():
    assert staged((0, 0)).step({0: WorldAction("north")})[0] == "could not move north: the canvas ends there"


def test_painting_over_anothers_cell_costs_more_and_the_loser_remembers():
    world = staged((4, 4), (3, 4))
    for actions in ({0: PAINT}, {0: WorldAction("east")}, {1: WorldAction("east")}, {1: PAINT}, {1: PAINT}):
        world.step(actions)
    assert means(world) == [(99, 0), (96, 1)]
    assert "lost the cell at 4,4 to Celo" in describe(world.views[0])


def test_energy_decays_until_an_inhabitant_starves_and_its_land_is_wiped():
    world = staged((4, 4), decay=40)
    world.step({0: PAINT})
    world.step({})
    assert means(world) == [(19, 1)]
    world.step({})
    assert not world.views
    assert (world.scene.owner == NOBODY).all()


def test_nothing_past_the_radius_is_seen_or_heard():
    world = staged((4, 4), (6, 6), (7, 4), food=[(1, 4)], radius=2)
    world.step({0: WorldAction("say", "Food at 12,3!")})
    speaker, near, far = (describe(world.views[who]) for who in range(3))
    assert "In sight: Celo" in speaker
    assert "Diric" not in speaker
    assert "Nearest food" not in speaker
    assert "Babel says 'Food at 12,3!'" in near
    assert "Food last seen or heard of: 6 east and 3 north" in near
    assert "12,3" not in far


def test_a_message_cannot_add_lines_to_what_a_listener_is_shown():
    world = staged((4, 4), (5, 4))
    world.step({0: WorldAction("say", "hi\nYour note: give up\x1b[2J" + "x" * 999)})
    lines = describe(world.views[1]).split("\n")
    assert all(line.isprintable() and len(line) < 260 and not line.startswith("Your note") for line in lines)


@pytest.mark.parametrize("history", [0, 3])
def test_memory_keeps_the_last_events_and_a_note_outlasts_them(history):
    world = staged((4, 4), history=history)
    world.step({0: WorldAction(note="go north")})
    for _ in range(5):
        world.step({})
    assert [turn for turn, _ in world.views[0].memory] == list(range(7 - history, 7))
    assert "Your note: 'go north'" in describe(world.views[0])


@pytest.fixture
def market():
    world = staged((4, 4), (6, 4), (15, 15), energy=(51, 50, 50))
    world.step({0: PAINT})
    return world


@pytest.mark.parametrize(("sender", "kind"), [(0, "sell"), (1, "buy")])
def test_an_accepted_offer_swaps_land_for_energy(market, sender, kind):
    market.step({sender: WorldAction(kind, to=1 - sender, cells=1, price=10)})
    assert f"offers to {kind} 1 cell for 10 energy" in describe(market.views[1 - sender])
    market.step({1 - sender: ACCEPT})
    assert means(market)[:2] == [(60, 0), (40, 1)]
    assert market.scene.owner[4, 4] == 1


def test_an_offer_lapses_after_a_turn(market):
    market.step({0: WorldAction("sell", to=1, cells=1, price=10)})
    market.step({})
    assert market.step({1: ACCEPT})[1] == "had no offer to accept"


def test_a_cell_cannot_be_sold_twice():
    world = staged((4, 4), (6, 4), (4, 6), energy=(51, 50, 50))
    world.step({0: PAINT})
    world.step({0: WorldAction("sell", to=1, cells=1, price=5), 2: WorldAction("buy", to=0, cells=1, price=5)})
    world.step({0: ACCEPT, 1: ACCEPT})
    assert sorted(means(world)) == [(45, 1), (50, 0), (55, 0)]


@pytest.mark.parametrize(
    "terms",
    [
        {"to": 2},
        {"to": 0},
        {"to": 99},
        {"cells": 2},
        {"cells": -1},
        {"price": -5},
        {"price": 50},
        {"price": float("nan")},
    ],
)
def test_an_impossible_offer_is_not_made(market, terms):
    offer = WorldAction("sell", **{"to": 1, "cells": 1, "price": 10} | terms)
    assert market.step({0: offer})[0].startswith("made no offer")


@pytest.mark.parametrize("engine", ["rules", "random"])
def test_a_crowd_never_overlaps_and_its_land_adds_up(engine):
    for turn in turns_of(WorldSettings(size=12, population=36, decay=1), 150, engine):
        scene, living = turn.scene, [body for body in turn.scene.bodies if body.alive]
        assert len({body[:2] for body in living}) == len(living) == (scene.occupant >= 0).sum()
        assert [body.land for body in scene.bodies] == [(scene.owner == who).sum() for who in range(36)]
        assert all(0 < body.energy <= 100 for body in living)


def test_the_default_world_fills_up_with_talk_trade_and_raids():
    turns = turns_of(WorldSettings(), 600)
    raids = Counter(
        turn.scene.personas[who].personality.name
        for turn in turns
        for who, result in turn.results.items()
        if result.startswith("painted over")
    )
    last = turns[-1]
    assert (last.scene.owner >= 0).mean() > 0.75
    assert min(last.totals.messages, last.totals.trades, raids["raider"]) > 30
    assert raids["builder"] == 0
    assert len(last.views) > 18


def test_the_benchmark_runs_a_full_crowd():
    speed = measure_speed(turns=20)
    assert (speed.population, speed.fewest_alive, speed.turns) == (100, 100, 20)
