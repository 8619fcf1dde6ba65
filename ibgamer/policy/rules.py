"""The rules file, and the policy that it makes together with an extractor."""

import hashlib
import json
import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ibgamer.errors import InputError, suggestion
from ibgamer.formats import Model
from ibgamer.policy import expression

MAX_EXTRACTOR_BYTES = 100_000
MAX_RULES = 200
MAX_PARAMS = 100
MAX_TOTAL_LENGTH = 50_000


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, bool | int | float) else value


def _parsed(text: str) -> str:
    expression.parse(text)
    return text.strip()


def _param_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name) or name in expression.WORDS:
        raise ValueError("a rule could not use this name. Use letters, digits and _, and no keyword")
    return name


Expression = Annotated[str, BeforeValidator(_as_text), AfterValidator(_parsed)]


class Param(Model):
    """A number that the trainer tunes."""

    value: float
    min: float
    max: float

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        if not self.min <= self.value <= self.max:
            raise ValueError(f"needs min <= value <= max, but has {self.min:g}, {self.value:g} and {self.max:g}")
        return self


class Rule(Model):
    """One rule: `when` a condition holds, `do` an action or `choose` the highest-valued. `at` aims the pointer."""

    when: Expression | None = None
    do: str | None = None
    choose: dict[str, Expression] | None = Field(default=None, min_length=1)
    at: tuple[Expression, Expression] | None = None
    why: str | None = Field(default=None, max_length=2000)

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if (self.do is None) == (self.choose is None):
            raise ValueError("a rule needs either `do` or `choose`, and not both")
        return self

    def expressions(self) -> Iterator[str]:
        if self.when is not None:
            yield self.when
        yield from (self.choose or {}).values()
        yield from self.at or ()


class Rules(Model):
    """A rules file. The first rule that matches decides. If none does, the action is the idle one."""

    format: Literal[1] = 1
    extractor: int | None = Field(default=None, ge=1)
    tick: float | None = Field(default=None, gt=0, le=60_000)
    params: dict[Annotated[str, AfterValidator(_param_name)], Param] = Field(default={}, max_length=MAX_PARAMS)
    rules: list[Rule] = Field(max_length=MAX_RULES)

    @model_validator(mode="before")
    @classmethod
    def _skip_what_says_nothing(cls, data: Any) -> Any:
        """A saved file's `record` has no say in play, and a bare `params:` line lists none."""
        if not isinstance(data, dict):
            return data
        skipped = {"record"} - cls.model_fields.keys() | ({"params"} if data.get("params") is None else set())
        return {key: value for key, value in data.items() if key not in skipped}

    @model_validator(mode="after")
    def _short_enough(self) -> Self:
        if sum(len(text) for rule in self.rules for text in rule.expressions()) > MAX_TOTAL_LENGTH:
            raise ValueError(f"the expressions total over {MAX_TOTAL_LENGTH:,} characters. Use fewer or shorter ones")
        return self


@dataclass(frozen=True)
class Policy:
    """A policy: the source of `function extract(raw, memory, info)`, and the rules that read its state."""

    extractor: str
    rules: Rules

    def __post_init__(self) -> None:
        # As it would be read back from a file, so that saving it, or a checkout on Windows, keeps its hash.
        object.__setattr__(self, "extractor", re.sub(r"\r\n?", "\n", self.extractor.lstrip("\ufeff")))

    @property
    def hash(self) -> str:
        """SHA-256 of all that affects play. Models and recordings hold it, so its recipe is part of format 1."""
        rules = [[rule.when, rule.do, list((rule.choose or {}).items()), rule.at] for rule in self.rules.rules]
        content = [self.rules.format, self.extractor, self.rules.tick, sorted(self.params.items()), rules]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    @property
    def params(self) -> dict[str, float]:
        return {name: param.value for name, param in self.rules.params.items()}

    def with_params(self, values: Mapping[str, float]) -> "Policy":
        """A copy with these values, each held within its range. Params that are not named keep theirs."""
        params = dict(self.rules.params)
        for name, value in values.items():
            if name not in params:
                raise InputError(f"Unknown param {name!r}. {suggestion(name, params)}")
            old = params[name]
            params[name] = Param(value=min(max(float(value), old.min), old.max), min=old.min, max=old.max)
        return replace(self, rules=self.rules.model_copy(update={"params": params}))

    def check(self, actions: Sequence[str], source: str) -> None:
        """Raise an InputError, naming `source`, unless a game with these actions can play this policy."""
        try:
            size = len(self.extractor.encode())
        except UnicodeEncodeError:
            raise InputError(
                f"{source}: the extractor is not valid Unicode text. Use escapes in its strings."
            ) from None
        if size > MAX_EXTRACTOR_BYTES:
            raise InputError(f"{source}: the extractor is over the limit of {MAX_EXTRACTOR_BYTES:,} bytes. Shorten it.")
        check_actions(self.rules, actions, source)


def check_actions(rules: Rules, actions: Sequence[str], source: str) -> None:
    for index, rule in enumerate(rules.rules):
        for name in rule.choose or [str(rule.do)]:
            if name not in actions:
                where = f"rules[{index}].{'choose' if rule.choose else 'do'}"
                raise InputError(f"{source}: {where}: unknown action {name!r:.60}. {suggestion(name, actions)}")


def fields_read(rules: Rules) -> set[str]:
    """The top-level fields of the state that the rules mention."""
    texts = (text for rule in rules.rules for text in rule.expressions())
    return {name for text in texts for name in expression.names(expression.parse(text))} - rules.params.keys()
