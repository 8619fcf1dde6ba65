"""A model that tries its drafts before it submits one. The models here are scripted."""

import json
import sys
from pathlib import Path

import pytest
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy
from support.model_servers import Fault, ModelServer, Say, call

from ibgamer.briefing import gather, write_brief
from ibgamer.library.history import Record
from ibgamer.library.registry import find_game
from ibgamer.llm import ModelError, Prompt, Reply, ToolCall, code_blocks, estimate_tokens
from ibgamer.runtime import make_plan
from ibgamer.runtime.seeds import GATING
from ibgamer.training.coders.requests import Request, offered_tools, read_answer
from ibgamer.training.draft import Draft
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.gate import Verdict
from ibgamer.training.options import TrainingOptions
from ibgamer.training.training import train
from ibgamer.training.workbench import RequestError, Workbench

EARLY, GOOD = (f"rules:\n  - when: frames_to_rock <= {lead}\n    do: jump\n" for lead in (12, 6))
CODE = f"```javascript\n{HURDLES_EXTRACTOR}\n```\n```yaml\n{EARLY}```\n"


@pytest.fixture
def candidates(monkeypatch):
    """What reaches the gate, which here plays nothing. The brief is made from one seed."""
    found = []
    monkeypatch.setattr("ibgamer.training.training.gate", lambda _, it, *__: found.append(it) or Verdict("worse", ""))
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 0)
    monkeypatch.setattr("ibgamer.training.evaluator.Evaluator.adjust_episodes", lambda *_: None)
    monkeypatch.setattr("ibgamer.training.coders.llm.PRACTICE", PRACTICE[:1])
    return found


def run(pool, server, coder="openai", resume=False, on_progress=lambda _: None, **options):
    given = TrainingOptions(coder=coder, base_url=server.base_url(coder), model="stand-in", iterations=1, **options)
    return train(pool, find_game("hurdles"), given, resume=resume, on_progress=on_progress)


def answer(text, *calls):
    return read_answer(Reply(text, 0, 0, False, "complete", tuple(ToolCall(*each) for each in calls)))


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        (f'See it. {CODE}{{"tool": "play", "episodes": 2}}', []),
        (f'See it.\n{CODE}```json\n{{"name": "play", "arguments": {{"episodes": 2, "seed": null}}}}\n```', []),
        (f'<think>{{"tool": "submit"}}</think>See it. {CODE}{{"Tool": "play", "episodes": 2}}', []),
        (f"See it. {CODE}", [("play", '{"episodes": 2}')]),
        ("See it.", [("play", json.dumps({"episodes": 2, "extractor": f"{HURDLES_EXTRACTOR}\n", "rules": EARLY}))]),
    ],
)
def test_a_request_is_the_same_as_a_call_and_in_plain_text(text, calls):
    read = answer(text, *calls)
    assert (read.words, read.draft) == ("See it.", Draft(f"{HURDLES_EXTRACTOR}\n", EARLY))
    assert (read.requests, read.submits) == ((Request("play", {"episodes": 2}),), False)


def test_an_object_in_the_code_is_no_request():
    assert answer('Done.\n  ```js\n  const held =\n    {"tool": "play"};\n  ```').submits


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("eval", {"expression": "game.score"}, "Unknown tool"),
        ("policy", {}, "Unknown tool"),
        ("play", None, "not a JSON object"),
        ("play", {"episodes": 999}, "episodes"),
        ("inspect", {"seed": GATING.start}, "seed"),
        ("inspect", {"eval": "game"}, "eval"),
        ("inspect", {"decision": 999}, "has 15 decisions"),
        ("try_action", {"action": "jumpp"}, "Did you mean 'jump'"),
        ("try_action", {"action": "jump", "at": [2, 0]}, "at"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(pool, tool, arguments, words):
    with pytest.raises(RequestError, match=words):
        Request(tool, arguments).run(Workbench(pool, make_plan(hurdles(), "random").with_policy(policy())))


def test_the_tools_have_schemas_that_every_service_takes():
    schemas = json.dumps([tool.parameters for tool in offered_tools()])
    assert [word for word in ("anyOf", "prefixItems", "$ref", "null") if word in schemas] == []


@pytest.mark.slow
def test_a_server_without_tools_gets_them_in_text_and_a_resumed_round_goes_on(pool, candidates, home):
    hurdles(seconds=1)
    script = [
        Fault(400, "this model does not support tools"),
        '```js\nfunction extract(raw) { return raw.a.b; }\n```\n```yaml\nrules: []\n```\n{"tool": "play"}',
        f'{CODE}{{"tool": "play", "episodes": 1}}',
        f"Jump later.\n```yaml\n{GOOD}```",
    ]

    def stop_after_two(_):
        if list(home.glob("runs/*/*/0001/reply-turn-2.json")):
            raise KeyboardInterrupt

    with ModelServer(script) as server:
        assert run(pool, server, on_progress=stop_after_two, seed=1).interrupted
        trained = run(pool, server, resume=True, seed=1)
    _, first, second, third = server.requests
    assert (first.tools, trained.tokens) == ([], 360) and "try_action(action, " in first.text
    assert "It failed: The extractor failed" in second.text and "seed 1000000: score 0, lost" in third.text
    assert [(each.policy, each.why) for each in candidates] == [(policy(f"{HURDLES_EXTRACTOR}\n", GOOD), "Jump later.")]


@pytest.mark.slow
def test_a_model_that_never_submits_is_stopped_within_its_tokens_and_its_draft_counts(pool, candidates):
    hurdles(seconds=1)

    def play_on(request):
        arguments = {"extractor": f"{HURDLES_EXTRACTOR} // {len(server.requests)}", "rules": GOOD, "episodes": 1}
        return Say("", usage=(5000, 100), calls=(("play", json.dumps(arguments)),))

    with ModelServer(play_on) as server:
        trained = run(pool, server, "anthropic", max_tokens=25_000)
    assert [("last reply" in each.text) for each in server.requests][-2:] == [False, True]
    assert trained.tokens <= 25_000
    assert candidates[0].policy.extractor.endswith(f"// {len(server.requests)}")


def test_every_turn_marks_the_same_brief_for_the_cache(pool, candidates):
    hurdles(seconds=1, goal="Jump the rocks.")
    script = [call("inspect", extractor=HURDLES_EXTRACTOR, rules=GOOD), call("submit")]
    with ModelServer(script) as server:
        run(pool, server, "anthropic", effort="xhigh")
    first, second = server.requests
    assert first.cached == second.cached == first.parts and "Jump the rocks." in first.cached[-1]["text"]
    assert len(second.images) > len(first.images) and first.cap == 96_000


def test_a_refused_request_is_never_shown_as_tokens_spent(pool, candidates):
    hurdles(seconds=1)
    shown = set()
    with ModelServer([Fault(401)]) as server, pytest.raises(ModelError):
        run(pool, server, on_progress=lambda progress: shown.add(progress.tokens))
    assert (shown, len(server.requests)) == ({0}, 1)


def test_a_run_that_ends_before_the_model_is_asked_says_so_and_blames_no_model(cli, monkeypatch):
    hurdles(seconds=1)
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 0)
    with ModelServer([]) as server:
        ran = cli("train", "hurdles", "--coder", "openai", "--base-url", server.base_url("openai"), "--episodes", 1)
    assert "before the model was asked" in ran.out and "--resume --episodes N" in ran.out
    assert (server.requests, "--model" in ran.out) == ([], False)


def test_a_broken_draft_from_tool_calls_is_repaired(pool, candidates):
    hurdles(seconds=1)
    script = [call("submit", extractor=HURDLES_EXTRACTOR, rules="url: x", why="Jump."), call("submit", rules=GOOD)]
    with ModelServer(script) as server:
        run(pool, server, "anthropic")
    assert HURDLES_EXTRACTOR in server.requests[1].text and "url: x" in server.requests[1].text
    assert [(each.policy, each.why) for each in candidates] == [(policy(rules=GOOD), "Jump.")]


def test_a_program_that_knows_no_tools_is_run_once_and_still_finds_the_parent(pool, candidates):
    hurdles(seconds=1).history.save(policy(rules=EARLY), Record(), activate=True)
    program = "import re, sys; open('runs', 'a').write('x'); brief = sys.stdin.read()\n"
    Path("coder.py").write_text(program + "print(re.findall(r'(?s)```yaml.*?```', brief)[-1].replace('12', '6'))")
    train(pool, find_game("hurdles"), TrainingOptions(coder=f"command:{sys.executable} coder.py", iterations=1))
    assert (Path("runs").read_text(), candidates[0].policy) == ("x", policy(rules=GOOD))


def test_every_turn_fits_a_small_context(pool, candidates):
    hurdles(seconds=1, goal="Jump the rocks. " * 200)
    script = [f'{CODE}{{"tool": "inspect", "last": 60, "raw": true}}', f"```yaml\n{GOOD}```"]
    with ModelServer(script) as server:
        run(pool, server, context=3000)
    for request in server.requests:
        cap = request.body.get("max_tokens") or request.body["max_completion_tokens"]
        assert (request.images, request.tools) == ((), [])
        assert 1000 <= cap <= 3000 - estimate_tokens(Prompt(request.system, request.text))
    assert "frames_to_rock" in server.requests[1].text.partition("You asked")[2]
    assert candidates[0].policy.rules == policy(rules=GOOD).rules


def test_a_short_brief_keeps_the_rules_of_a_parent_that_is_too_long(pool):
    parent = policy(HURDLES_EXTRACTOR + "// words\n" * 2000, hurdles_rules(6))
    evidence = gather(pool, make_plan(hurdles(seconds=1), "random").with_policy(parent), PRACTICE[:1])
    prompt = write_brief(evidence, context=4096).prompt
    assert estimate_tokens(prompt) <= 4096 * 2 / 3 + 1 and "too long to show" in prompt.text
    assert policy(rules=code_blocks(prompt.text).yaml).rules == parent.rules
    assert write_brief(evidence, context=200_000) == write_brief(evidence)
