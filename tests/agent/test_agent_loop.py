"""The agent, through the real SDKs, on a screen with no browser."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support.agents import ABOUT, Corridor, dot_in, opened, play, until
from support.model_servers import Fault, Say, call

from ibgamer.agent.pictures import PictureOptions
from ibgamer.agent.screen import HeldInputs
from ibgamer.errors import InputError

both_providers = pytest.mark.parametrize("provider", ["anthropic", "openai"])


@both_providers
def test_a_model_wins_from_what_it_is_shown_with_native_calls(provider):
    def model(request):
        return call("move", action="right", ms=min(400, (90 - dot_in(request.images[-1])) * 10), why="Go on.")

    run, turns, requests = play(Corridor(), model, provider)
    assert (run.ended, run.steps, run.tokens.total) == ("won", 3, 360)
    assert [turn.inputs.move for turn in turns] == ["right for 400 ms", "right for 400 ms", "right for 100 ms"]
    assert requests[0].tools == ["move", "observe"] and "Reach the right end." in requests[0].system
    assert "of the screen changed" in requests[1].text
    assert not any("7777" in request.text + request.system for request in requests)


@both_providers
def test_malformed_replies_idle_and_are_counted_and_429s_are_retried(provider):
    script = [
        Fault(429),
        "Hmm.",
        Say("", calls=(("move", '{"ms": '),)),
        call("move", action="fly"),
        Fault(429),
        "right",
    ]
    run, turns, requests = play(Corridor(), script, provider, steps=4)
    assert (run.ended, run.unread, run.failed) == ("steps", 3, 0)
    assert [turn.inputs.by for turn in turns] == ["idle", "idle", "idle", "model"]
    assert "There is no action 'fly'" in requests[-1].text


def test_a_failed_call_costs_a_turn_and_no_game_time_and_three_end_the_run():
    broken = Say("", breaks="drop")
    run, turns, _ = play(Corridor(), [broken, "right", broken, broken, broken])
    assert (run.ended, run.failed, turns[0].game.game_ms) == ("error", 3, 0)
    assert run.report.is_file()


@both_providers
def test_a_server_without_tools_is_asked_for_json(provider):
    def model(request):
        return Fault(400, "this model does not support tools") if request.tools else '{"action": "right", "ms": 450}'

    run, _, requests = play(Corridor(), model, provider)
    assert (run.ended, len(requests)) == ("won", 3) and "one JSON object" in requests[-1].system


def test_a_model_without_eyes_is_not_left_to_play_blind():
    run, _, _ = play(
        Corridor(), lambda request: Fault(500, "image input is not supported") if request.images else "left"
    )
    assert (run.ended, run.steps) == ("error", 0) and "--see state" in run.error


def test_observe_gives_a_closer_look_and_takes_no_game_time():
    script = [call("observe", crop=[0, 0, 0.2, 1], size=64), *[call("observe")] * 3]
    _, turns, requests = play(
        Corridor(), script, steps=4, picture_options=PictureOptions(crop=(0, 0, 0.5, 1), size=200)
    )
    assert [opened(png).size for png in requests[1].images] == [(200, 80), (32, 64)]
    assert [turn.game.game_ms for turn in turns] == [0, 0, 0, 250]


def test_older_turns_are_summarised_and_keep_their_notes():
    script = [call("move", action="right", ms=10, why=f"reason {step}.", note=f"note {step}") for step in range(1, 13)]
    text = play(Corridor(), script, steps=12)[2][-1].text
    assert re.findall(r"reason (\d+)", text) == [str(step) for step in range(4, 12)]
    assert "Summary of turns 1 to 3. Most often: right for 10 ms: 3 times" in text and "note 1 |" in text


def test_a_stuck_model_is_told_and_then_overruled():
    run, turns, requests = play(Corridor(), lambda _: call("move", action="left"), steps=6)
    assert ["You are stuck" in request.text for request in requests] == [False, False, True, True, True, False]
    assert (run.forced, turns[4].inputs.move, turns[4].inputs.instead_of) == (1, "right for 250 ms", "left for 250 ms")


def test_a_short_move_is_followed_by_idle_time():
    play(screen := Corridor(), [call("move", keys=["a"], ms=20)], steps=1)
    assert screen.frames == [HeldInputs(keys=("a",))] * 2 + [HeldInputs()] * 8


def test_no_call_is_made_that_could_pass_the_token_limit():
    run, _, requests = play(Corridor(), lambda _: Say("left", usage=(1500, 100)), tokens=7000)
    assert run.ended == "tokens" and 0 < run.tokens.total == 1600 * len(requests) <= 7000


def test_a_declined_move_is_not_made_and_the_model_hears_of_it():
    answers = iter([False, True])
    _, turns, requests = play(Corridor(), ["right", "right"], approve=lambda *_: next(answers), steps=2)
    assert [turn.game.state["x"] for turn in turns] == [0, 25] and "declined" in requests[1].text


@pytest.mark.parametrize(("detects_end", "ended"), [(True, "steps"), (False, "won")])
def test_the_models_word_ends_only_a_game_that_cannot_tell(detects_end, ended):
    run, _, _ = play(Corridor(replace(ABOUT, detects_end=detects_end)), [call("move", ended="won")], steps=1)
    assert (run.ended, run.on_models_word) == (ended, not detects_end)


def test_in_real_time_the_last_action_goes_on_while_the_model_thinks():
    screen = Corridor()

    def model(request):
        if "first turn" not in request.text:
            until(lambda: screen.status.ended)
        return call("move", action="right", ms=100)

    run, turns, _ = play(screen, model, realtime=True)
    assert (run.ended, [turn.inputs.by for turn in turns]) == ("won", ["model", "nobody"])


def test_a_model_without_eyes_plays_from_captions_of_two_frames():
    def models(request):
        if request.images:
            x = dot_in(request.images[0])
            return json.dumps({"right": [{"thing": "door", "distance": 90 - x}, {"thing": f"ghost{'ly' * (x % 2)}"}]})
        return call(
            "move", action="right", ms=min(500, 10 * int(re.findall(r"door at distance (\d+)", request.text)[-1]))
        )

    run, turns, requests = play(Corridor(), models, see="caption")
    assert (run.ended, run.tokens.total) == ("won", 6 * 120)
    assert [dot_in(request.images[0]) for request in requests[3:5]] == [45, 50]
    assert "- right: door at distance 40\nUnconfirmed" in turns[1].perception.view
    assert "Now seen: door at distance 40" in requests[5].text


def test_an_edited_copy_changes_the_prompt_and_names_timed_actions():
    Path("mine.yaml").write_text(
        "provider: openai\nsystem: Mine $actions\nactions: {corridor: {dash: [{action: right, ms: 60}, {keys: z}]}}"
    )
    _, _, requests = play(screen := Corridor(), ["Dash!"], engine="mine.yaml", steps=1)
    assert screen.frames == [HeldInputs("right")] * 6 + [HeldInputs(keys=("z",))] * 5
    assert requests[0].system.endswith("- dash: right for 60 ms, then key z for 50 ms")


@pytest.mark.parametrize(
    ("text", "said"),
    [("system: $gaol", "Did you mean 'goal'"), ("actions: {corridor: {a: [{action: up}]}}", "actions.corridor")],
)
def test_a_mistake_in_an_engine_file_is_named(text, said):
    Path("mine.yaml").write_text(f"provider: openai\n{text}")
    with pytest.raises(InputError, match=said):
        play(Corridor(), [], engine="mine.yaml")


def test_the_log_has_four_aligned_layers_and_the_report_keeps_text_as_text():
    why = "<script>alert(1)</script> {{ run }} \ud800"
    run, _, _ = play(Corridor(), lambda _: call("move", action="right", ms=450, why=why), see="state")
    heading, _, second, last = map(json.loads, run.log.read_text().splitlines())
    assert (heading["format"], last["result"]["ended"]) == (1, "won")
    assert (second["perception"]["game_ms"], second["inputs"]["game_ms"], second["game"]["game_ms"]) == (450, 450, 900)
    assert "x went from 0 to 45" in second["perception"]["prompt"] and second["reply"]["raw"].startswith("move(")
    report = run.report.read_text("utf-8")
    assert "<script>" not in report and "&lt;script&gt;alert(1)&lt;/script&gt; {{ run }}" in report
