"""Runs page-side modules under Node.js, which starts far quicker than a browser."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import ibgamer

PAGE = Path(ibgamer.__file__).parent / "page"
NODE = shutil.which("node")
needs_node = pytest.mark.skipif(NODE is None, reason="Node.js is not installed")


def call_in_node(module, function, cases):
    """`function(exports of the page module, case)` for each case, all in one process."""
    script = f"""
        import {{ json }} from "node:stream/consumers";
        globalThis.reported = [];
        globalThis.reportError = (error) => reported.push(error.message);
        const module = await import({json.dumps((PAGE / module).as_uri())});
        const cases = await json(process.stdin);
        const results = [];
        for (const one of cases) results.push(await ({function})(module, one));
        process.stdout.write(JSON.stringify(results), () => process.exit());
    """
    command = [NODE, "--input-type=module", "--eval", script]
    done = subprocess.run(command, input=json.dumps(cases), capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
