import json
import random
import subprocess

import pytest
from support.node import NODE, needs_node

from ibgamer.browser.source_maps import SourceMap

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def vlq(number):
    value, digits = abs(number) * 2 + (number < 0), ""
    while value > 31:
        digits, value = digits + DIGITS[value & 31 | 32], value >> 5
    return digits + DIGITS[value]


def random_map(rng):
    lines, last = [], (0, 0, 0)
    for _ in range(8):
        segments = []
        for index in range(rng.randint(1, 6)):
            now = rng.randrange(3), rng.randrange(5000), rng.randrange(200)
            steps = [rng.randint(1, 90) if index else 0, *(new - old for new, old in zip(now, last, strict=True))]
            segments.append("".join(map(vlq, steps)))
            last = now
        lines.append(",".join(segments))
    return {"version": 3, "sources": ["a.ts", "b.ts", "c.ts"], "names": [], "mappings": ";".join(lines)}


@needs_node
def test_lookups_agree_with_node_s():
    rng = random.Random(1)
    document, points = random_map(rng), [(rng.randrange(8), rng.randrange(300)) for _ in range(300)]
    script = f"""const map = new (require("node:module").SourceMap)({json.dumps(document)});
        const found = {json.dumps(points)}.map((point) => map.findEntry(...point));
        console.log(JSON.stringify(found.map((it) => [it.originalSource, it.originalLine, it.originalColumn])))"""
    theirs = json.loads(subprocess.check_output([NODE, "--eval", script]))
    ours = SourceMap(json.dumps(document).encode(), "")
    assert [list(ours.original(*point)) for point in points] == theirs


def test_sections_a_source_root_and_code_with_no_source():
    inner = {"sourceRoot": "../src", "sources": ["a.ts"], "mappings": "AAEC,K"}
    document = {"sections": [{"offset": {"line": 1, "column": 10}, "map": inner}]}
    found = SourceMap(json.dumps(document).encode(), "http://game.test/dist/a.js.map")
    assert found.original(1, 14) == ("http://game.test/src/a.ts", 2, 1)
    assert found.original(1, 9) is found.original(1, 15) is found.original(2, 0) is None


@pytest.mark.parametrize("mappings", ["AC", "ACAA", "!", "g", "g" * 99 + "A", 7])
def test_a_broken_map_is_a_value_error(mappings):
    with pytest.raises(ValueError):
        SourceMap(json.dumps({"sources": ["a"], "mappings": mappings}).encode(), "")
