"""The public surface as lines of text, one for each promise. Later code may add lines, and may drop none."""

import asyncio
import dataclasses
import hashlib
import inspect
import os
import sys
import typing
from importlib.metadata import distribution
from pathlib import Path

import click
import pydantic

import ibgamer
from ibgamer.cli import cli
from releases.internals import ui_routes

# Those that docs/api.md and docs/testing.md promise. The classes have others, which may change.
ATTRIBUTES = {
    "Played": "mean scores episodes version errors stripped wall_seconds to_json",
    "Checked": "identical frames digests first_difference errors to_json",
    "Measured": "mean ci95 blind_mean blind_player random_mean differences played blind random rival to_json",
    "Trained": "game kept before before_is after active tokens interrupted report to_json",
    "Episode": "seed score ended game_seconds decisions digest errors error_details failed_loads left_for",
    "Observation": "raw state actions memory seed game_ms",
    "GameUnderTest": "step score ended raw errors evaluate record play check replay",
}
WORLD_KEYWORDS = {"seed": 3, "size": 12, "population": 3, "radius": 2, "history": 4, "decay": 0.5, "temperature": 0.0}


def commands(command=cli, name="ibgamer"):
    yield name
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield f"{name} needs {sum(each.required for each in command.params)} arguments"
    for each in command.params:
        many = ", repeated" if each.multiple or each.nargs == -1 else ""
        for label in (
            [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
        ):
            yield f"{name} {label}: {_kind(each)}{many}"
            yield from (f"{name} {label} takes {choice!r}" for choice in getattr(each.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from commands(command.get_command(context, child), f"{name} {child}")


def _kind(parameter):
    if getattr(parameter, "is_flag", False):
        return "flag"
    # A path, a choice and a range are typed as their plain kind is, whichever of click's types checks them.
    return next((kind for kind in ("integer", "float") if parameter.type.name.startswith(kind)), "text")


def api():
    for name in ibgamer.__all__:
        thing = getattr(ibgamer, name)
        yield f"ibgamer.{name}"
        if inspect.isfunction(thing):
            yield from _parameters(f"ibgamer.{name}", thing)
        elif issubclass(thing, Exception):
            bases = (base.__name__ for base in thing.__mro__[1:] if base.__name__ in ibgamer.__all__)
            yield from (f"ibgamer.{name} is a kind of {base}" for base in bases)
        fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        for attribute in ATTRIBUTES.get(name, "").split():
            if attribute in fields or hasattr(thing, attribute):
                yield f"ibgamer.{name}.{attribute}"
            if inspect.isfunction(method := getattr(thing, attribute, None)):
                yield from _parameters(f"ibgamer.{name}.{attribute}", method)


def _parameters(name, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = [each.name for each in parameters if each.default is each.empty and each.kind != each.VAR_KEYWORD]
    yield f"{name} needs ({', '.join(needed)})"
    for place, each in enumerate(parameters, 1):
        if each.kind == each.VAR_KEYWORD:
            for keywords in typing.get_args(each.annotation):  # Unpack[a TypedDict]
                yield from (f"{name}({keyword}=)" for keyword in keywords.__annotations__)
            continue
        yield f"{name}({each.name}=)"
        if each.kind == each.POSITIONAL_OR_KEYWORD:
            yield f"{name} argument {place}: {each.name}"


def entry_points():
    import gymnasium
    from gymnasium.envs.registration import load_env_creator

    from ibgamer.world.environment import parallel_env

    yield from (f"{each.group}: {each.name}" for each in distribution("ibgamer").entry_points)
    yield from (f"gymnasium.make({name!r})" for name in gymnasium.registry if name.startswith("ibgamer/"))
    creator = gymnasium.spec("ibgamer/game").entry_point
    yield from _parameters("gymnasium.make", creator if callable(creator) else load_env_creator(creator))

    yield from _parameters("parallel_env", parallel_env)
    world = parallel_env(**WORLD_KEYWORDS)
    observations, infos = world.reset(seed=1)
    agent = world.agents[0]
    yield from (f"parallel_env({keyword}=)" for keyword in WORLD_KEYWORDS)
    yield f"parallel_env gives {agent} {world.action_space(agent).n} actions"
    yield from (f"parallel_env observes {key}: {it.dtype}{it.shape}" for key, it in observations[agent].items())
    yield from (f"parallel_env info has {key}" for key in world.step({})[-1][agent] | infos[agent])


def routes():
    for route, function in ui_routes().items():
        _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
        fields = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default) for each in parameters
        }
        yield from _schema(route, pydantic.create_model("Request", **fields).model_json_schema())


def tools():
    from mcp import Client, StdioServerParameters

    async def listed():
        server = StdioServerParameters(command=sys.executable, args=["-m", "ibgamer", "mcp"], env=dict(os.environ))
        async with Client(server) as client:
            return (await client.list_tools()).tools

    for tool in asyncio.run(listed()):
        yield from _schema(tool.name, tool.input_schema)


def _schema(name, schema):
    def types(path, part):
        if "$ref" in part:
            part = schema["$defs"][Path(part["$ref"]).name]
        if "properties" in part:
            yield f"{path} needs ({', '.join(sorted(part.get('required', ())))})"
        if "type" in part:
            yield f"{path}: {part['type']}"
        for choice in part.get("anyOf", ()):
            yield from types(path, choice)
        if "items" in part:
            yield from types(f"{path}[]", part["items"])
        for key, field in part.get("properties", {}).items():
            yield from types(f"{path} {key}", field)

    return types(name, schema)


def helper_files():
    """The hash of each file of the extractors' helpers, by its version and name."""
    files = sorted(Path(ibgamer.__file__).parent.glob("page/helpers/v*/*.js"))
    return {f"{it.parent.name}/{it.name}": hashlib.sha256(it.read_text("utf-8").encode()).hexdigest() for it in files}


PARTS = {"commands": commands, "api": api, "entry_points": entry_points, "routes": routes, "tools": tools}
