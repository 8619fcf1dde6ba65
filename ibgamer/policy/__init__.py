"""A policy is an extractor and its rules. The rules compile to Python and to JavaScript."""

from ibgamer.policy.compiler import Decision, to_javascript, to_python
from ibgamer.policy.rules import MAX_EXTRACTOR_BYTES, Param, Policy, Rule, Rules, fields_read

__all__ = [
    "MAX_EXTRACTOR_BYTES",
    "Decision",
    "Param",
    "Policy",
    "Rule",
    "Rules",
    "fields_read",
    "to_javascript",
    "to_python",
]
