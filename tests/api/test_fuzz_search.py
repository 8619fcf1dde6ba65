from dataclasses import replace
from random import Random

import pytest
from support.games import write_game

from ibgamer.browser.profiler import FunctionRun, Script
from ibgamer.browser.stacks import Sources
from ibgamer.errors import InputError
from ibgamer.fuzzing.archive import Archive, Route
from ibgamer.fuzzing.coverage import CoverageMap
from ibgamer.fuzzing.exploring import Explorer
from ibgamer.fuzzing.inputs import IDLE, Input, InputGenerator, inputs_of, job_of
from ibgamer.runtime import Options, Pool, make_plan
from ibgamer.runtime.combinations import with_combinations
from ibgamer.runtime.recording import definition_hash, make_recording
from ibgamer.runtime.replaying import replay_job


def test_any_inputs_come_back_from_their_recording():
    actions = {"wait": {}, "run": {"hold": ["+", "a"]}, "shoot": {"click": [0.5, 0.5], "aim": True}}
    game = write_game("game", "", actions=actions, seconds=20)
    plan, kinds = make_plan(game, "random"), set()
    for seed in range(20):
        inputs = InputGenerator(plan).draw(Random(seed), plan.decisions)
        job = job_of(plan, seed, inputs)
        recording = make_recording(job, list(job.forced.values()))
        assert inputs_of(replay_job(recording, game)) == inputs
        assert recording.definition == definition_hash(game)
        kinds |= {part.partition(":")[0] for each in inputs for part in each.parts}
    assert kinds == {"run", "shoot", "key", "mouse", "window"}


@pytest.mark.parametrize("name", ["jump+fly", "key:Nope", "mouse:", "+"])
def test_an_unknown_part_is_refused(name):
    with pytest.raises(InputError, match="The recording uses"):
        with_combinations(write_game("game", ""), [name])


def test_a_hidden_page_loses_its_focus_its_keys_and_its_frames(pool):
    page = """<script>const log = []; let frames = 0;
      for (const type of ["keydown", "keyup", "blur", "focus", "visibilitychange"])
        addEventListener(type, () => log.push(`${type} ${document.hasFocus()} ${document.visibilityState}`));
      requestAnimationFrame(function frame() { frames++; requestAnimationFrame(frame); });</script>"""
    inputs = [Input(("key:a",)), *[Input(("window:hide",))] * 3, IDLE]
    session = pool.session(job_of(make_plan(write_game("game", page), "random"), 1, inputs))
    session.evaluate("log.length = frames = 0")
    session.run(len(inputs))
    assert session.evaluate("[frames, ...log]") == [
        4,
        "keydown true visible",
        "blur false visible",
        "visibilitychange false hidden",
        "visibilitychange false visible",
        "focus true visible",
    ]


def test_coverage_adds_up_blocks_and_leaves_out_comments_and_space():
    script = Script("http://game.test/a.js", 0, 0, "// \N{GRINNING FACE}\nab cd ef gh")
    whole, function = FunctionRun(script, "", ((0, 17, True),)), FunctionRun(script, "f", ((15, 17, False),))
    coverage, sources = CoverageMap(), Sources("http://game.test/", lambda *_: None)
    first = coverage.add([whole, FunctionRun(script, "g", ((9, 14, True), (12, 14, False))), function])
    assert coverage.summary(sources).files == {"a.js": 0.5}
    assert set(coverage.add([FunctionRun(script, "g", ((9, 14, True),))])) - set(first) == {(script, 12)}
    summary = coverage.summary(sources)
    assert (summary.share, [str(frame) for frame in summary.not_called]) == (0.75, ["f (a.js:2:10)"])


def test_the_archive_favours_the_shortest_route_to_what_is_rare():
    archive = Archive()
    for episode in range(100):
        archive.add(episode, Route(1, (), 5), ["common"], [])
    for ticks in (90, 70, 80):
        archive.add(100, Route(2, (), ticks), ["rare"], [])
    assert archive.choose(Random(1)) == Route(2, (), 70)


@pytest.mark.slow
def test_steering_gets_through_more_screens_than_starting_afresh():
    page = """<script>let screen = 0, pressed = null, over = false;
      addEventListener("keydown", ({ key }) => (pressed ??= key));
      setInterval(() => {
        if (pressed === "abc"[screen % 3]) reportError(new Error("screen " + "x".repeat(++screen)));
        else if (pressed) over = true;
        pressed = null;
      }, 500);</script>"""
    actions = {"wait": {}} | {key: {"press": key} for key in "abc"}
    game = write_game("game", page, actions=actions, perception={"read": "screen"}, over="over", tick=250, seconds=20)
    plan, reached = replace(make_plan(game, "random"), freeze_timeout_s=20), []
    with Pool(Options(offline=True)) as pool:
        for steered in (False, True):
            explorer = Explorer(pool, plan, steered)
            explorer.run(list(range(80)))
            reached.append(len(explorer.cases))
    assert reached[1] > reached[0]
