"""The diff between two policies."""

import difflib

from ibgamer.formats import dump_yaml
from ibgamer.policy.rules import Policy


def rules_text(policy: Policy) -> str:
    """The rules as a file that can be submitted."""
    return dump_yaml(policy.rules.model_dump(exclude_none=True, exclude={"extractor"}))


def diff(old: Policy | None, new: Policy) -> str:
    """A unified diff of the extractor and then the rules. Without `old`, all of `new` is added."""
    files = {
        "extractor.js": (old.extractor if old else "", new.extractor),
        "rules.yaml": (rules_text(old) if old else "", rules_text(new)),
    }
    return "\n".join(
        line
        for name, (before, after) in files.items()
        for line in difflib.unified_diff(before.splitlines(), after.splitlines(), name, name, lineterm="")
    )
