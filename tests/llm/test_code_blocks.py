import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ibgamer.llm import CodeBlocks, code_blocks

JS = "function extract(raw) {\n  return { n: `${raw.length}` };\n}\n"
YAML = "rules:\n  - when: n\n    do: jump\n"
BOTH = f"Here:\n```js\n{JS}```\nand\n```yaml\n{YAML}```\nGood luck!"


def indented(text):
    return "".join("   " + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "reply",
    [
        BOTH,
        "\ufeff" + BOTH.removeprefix("Here:\n").replace("\n", "\r\n"),
        BOTH.replace("```", "~~~"),
        BOTH.replace("```", "`````"),
        BOTH.replace("```js", "``` JavaScript title=x").replace("```yaml", "```yml"),
        BOTH.replace("```js", "```extractor.js").replace("```yaml", "```rules.yaml"),
        BOTH.replace("```js", "```").replace("```yaml", "```text"),
        BOTH.replace("Here:\n", "Here: "),
        "1. Both files:\n" + indented(BOTH),
        "Each is in a ```js fence, as you asked.\n" + BOTH,
        "```js\nold();\n```\n```yaml\nold: 1\n```\n" + BOTH,
        BOTH + '\n```json\n{"n": 1}\n```\n```\nscore: 12\n```\n```js\n\n```',
        BOTH + "\n```js\nfunction extract(",
        "<think>\n```js\nunclosed(\n</think>" + BOTH.removeprefix("Here:\n"),
        BOTH + "\n<think>\n```js\nsecond(thoughts);\n```\n",
    ],
)
def test_the_last_block_of_each_language_is_found(reply):
    assert code_blocks(reply) == CodeBlocks(JS, YAML)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        JS,
        f"```js\n{JS}",
        f"````js\n{JS}```",
        f"~~~js\n{JS}```",
        f"<think>{BOTH}</think>No.",
        f"{BOTH}\n</think>\nNo.",
    ],
)
def test_unfenced_unclosed_and_merely_considered_code_is_no_block(reply):
    assert code_blocks(reply) == CodeBlocks(None, None)


def test_either_block_may_be_missing():
    assert code_blocks(f"```yaml\n{YAML}```") == CodeBlocks(None, YAML)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["```", "```js", "~~~~", "<think>", "</think>", "", "  x", "'\u2028'", "é\f."])))
def test_a_longer_fence_returns_whatever_it_holds(lines):
    code = "".join(f"{line}\n" for line in ["start", *lines])
    assert code_blocks(f"Prose.\n````js\n{code}````\nProse.").javascript == code
