"""The `ibgamer library` command."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from ibgamer.cli.library_text import (
    game_row,
    one_line,
    say_installed,
    say_preview,
    say_scoreboard,
    say_table,
    say_version,
    score_text,
)
from ibgamer.cli.options import browser_options, game_argument
from ibgamer.cli.output import Output, first_few, json_option, printable
from ibgamer.errors import InputError
from ibgamer.library.audits import MARK
from ibgamer.library.game import Game
from ibgamer.library.registry import find_game, shipped_games
from ibgamer.packs import archive, catalog, installing, packing, previews
from ibgamer.packs.pack import Pack
from ibgamer.runtime import Options, Pool
from ibgamer.runtime.scoreboard import SEEDS, scoreboard

_yes = click.option("--yes", "-y", is_flag=True, help="Do not ask for confirmation.")
_replace = click.option("--replace", is_flag=True, help="Take the pack's game files, models and active version.")
_shipped = click.option("--shipped", is_flag=True, help="Take the games as they came with ibgamer.")
_repo_and_games = click.argument("names", nargs=-1, metavar="[OWNER/REPO] [GAME]...")


@click.group("library")
def command() -> None:
    """List, compare, share and download games and their versions."""


@command.command("list")
@json_option
def list_(out: Output) -> None:
    """List the games, with their versions and scores."""
    games = catalog.list_games()
    rows = [game_row(game) for game in games if not game.problem]
    say_table(
        out, ("game", "perception", "versions", "active", "mean", "blind play", "Laya", "from", "first run"), rows
    )
    if any(game.active in game.deciding for game in games):
        out.say(f"* The active version {MARK}. `ibgamer library show GAME` says how.")
    out.note(f"The means are the active version's and blind play's, on the same {len(SEEDS)} seeds.", "dim")
    if any(game.blind_mean is None or (game.active and game.mean is None) for game in games if not game.problem):
        out.note("A dash is not measured yet. Measure it with: ibgamer library show GAME --measure", "dim")
    for game in games:
        if game.problem:
            out.note(f"{game.id} cannot be read. {game.problem}", "yellow")
    out.result({"games": [asdict(game) for game in games]})


@command.command("show")
@game_argument
@click.option("--version", type=int, help="Show only this version. The first is then shown whole.")
@click.option("--measure", is_flag=True, help="First play whatever has no mean score yet, and store the means.")
@browser_options
@json_option
def show(game: Game, version: int | None, measure: bool, options: Options, out: Output) -> None:
    """Show GAME's versions, with their scores, authors and diffs."""
    wanted = None if version is None else game.history.version(version).number
    if measure:
        with Pool(options) as pool, out.bar(f"Measuring {game.id}", 1) as bar:
            board = scoreboard(game, pool, bar.update)
    else:
        board = scoreboard(game)
    summary, versions = (
        catalog.summarise(game),
        [shown for shown in catalog.show(game) if wanted in (None, shown.number)],
    )
    out.say(f"{game.id}: {one_line(summary.name)} ({summary.perception}, {summary.source})\n{one_line(summary.url)}")
    if not versions:
        out.say(f"It has no version yet. Train one with: ibgamer train {game.reference}")
    say_scoreboard(out, board, game.reference, summary.deciding)
    for shown in versions:
        say_version(out, shown, shown.number in summary.models, wanted is not None)
    listed = [
        asdict(shown)
        | {"record": shown.record.model_dump(mode="json"), "audit": shown.audit and shown.audit.model_dump(mode="json")}
        for shown in versions
    ]
    out.result(asdict(summary) | {"versions": listed, "scoreboard": board.to_json()})


@command.command("use")
@game_argument
@click.argument("version")
@json_option
def use(game: Game, version: str, out: Output) -> None:
    """Make VERSION, such as 2 or v2, the one that plays GAME. This also rolls back."""
    match = re.fullmatch(r"[vV]?([0-9]{1,9})", version)
    if not match:
        raise InputError(f"{version!r} is not a version. Give its number, from: ibgamer library show {game.reference}")
    game.history.use(int(match[1]))
    out.say(f"{game.id} now plays v{int(match[1])}.")
    out.result({"id": game.id, "active": int(match[1])})


@command.command("remove")
@click.argument("game")
@_yes
@json_option
def remove(game: str, yes: bool, out: Output) -> None:
    """Uninstall GAME: set your files of it aside. A shipped game is reset to how it came."""
    game_id = installing.removable(game)
    _confirm(f"Remove {game_id}, with all your versions of it?", yes)
    folder = installing.remove(game)
    out.say(f"Removed {game_id}. Its files are in {folder} until you delete them.")
    out.result({"id": game_id, "set_aside": str(folder)})


@command.command("export")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--out", "-o", "path", type=Path, metavar="PATH", help="A .zip or a new folder.  [default: GAME.zip]")
@click.option("--engine", "engines", multiple=True, metavar="NAME", help="Put this engine file in too.")
@click.option("--replace", is_flag=True, help="Overwrite the zip file.")
@_shipped
@json_option
def export(
    games: Sequence[str], path: Path | None, engines: Sequence[str], replace: bool, shipped: bool, out: Output
) -> None:
    """Write games, by default all of yours, as a pack for `import`."""
    pack = _pack(out, games, shipped, engines)
    ids = [game.id for game in pack.games]
    path = path or Path(f"{ids[0] if len(ids) == 1 else 'ibgamer-packs'}.zip")
    archive.write_pack(pack, path, replace)
    out.say(f"Wrote {', '.join(ids)} to {path}.")
    out.result({"path": str(path), "games": ids, "files": sorted(pack.files())})


@command.command("import")
@click.argument("path", type=Path)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--trust", is_flag=True, help="Allow engine files, and pages on this machine or your network.")
@_replace
@_yes
@json_option
def import_(path: Path, games: Sequence[str], trust: bool, replace: bool, yes: bool, out: Output) -> None:
    """Install games, by default all, from a zip file or folder that `export` wrote."""
    _install(out, archive.read_pack(path, games, trust), replace, yes)


@command.command("pull")
@_repo_and_games
@click.option("--all", "everything", is_flag=True, help="Download every game in the repo.")
@click.option("--revision", metavar="REF", help="A branch, tag or commit.  [default: main]")
@_replace
@_yes
@json_option
def pull(names: Sequence[str], everything: bool, revision: str | None, replace: bool, yes: bool, out: Output) -> None:
    """Download games from a Hugging Face repo. With no GAME, list them. The default repo is IBGAMER_HF_REPO."""
    from ibgamer.packs import hub

    given, games = _split(names)
    repo = hub.repo_id(given)
    if games or everything:
        with out.bar(f"Downloading {repo}", 1) as bar:
            pack = hub.fetch(repo, games, revision, lambda done, total: bar.update(done=done / max(total, 1)))
        out.note(f"Downloaded {repo} at commit {pack.commit!s:.12}.")
        _install(out, pack, replace, yes)
        return
    listed = hub.browse(repo, revision)
    rows = [
        (
            name,
            it.name,
            it.perception,
            len(it.versions),
            score_text(it.score) + f" ({MARK})" * bool(it.decides_in_extractor),
            it.models,
        )
        for name, it in listed.items()
    ]
    say_table(out, ("game", "name", "perception", "versions", "mean at the gate", "Laya models"), rows)
    out.note(f"Download one with `ibgamer library pull {repo} GAME`, or add --all.")
    out.result({"repo": repo, "games": [{"id": name} | it.model_dump() for name, it in listed.items()]})


@command.command("push")
@_repo_and_games
@click.option("--public", is_flag=True, help="Let anyone download the repo.  [default: private]")
@click.option("--replace", is_flag=True, help="Drop versions that the repo has and you lack.")
@click.option("--dry-run", is_flag=True, help="List the files, and upload nothing.")
@_shipped
@json_option
def push(names: Sequence[str], public: bool, replace: bool, dry_run: bool, shipped: bool, out: Output) -> None:
    """Upload games, by default all of yours, to a Hugging Face repo. The default repo is IBGAMER_HF_REPO."""
    from ibgamer.packs import hub, publishing

    given, games = _split(names)
    repo, pack = hub.repo_id(given), _pack(out, games, shipped)
    files = sorted(pack.files())
    if dry_run:
        publishing.check_publishable(pack)
        out.say("\n".join(files))
        out.result({"repo": repo, "files": files})
        return
    with out.bar(f"Uploading {len(files)} files to {repo}", None):
        pushed = publishing.push(pack, repo, public, replace)
    done = f"Pushed {', '.join(pushed.games)} to" if pushed.changed else "Nothing is new for"
    out.say(f"{done} {pushed.url} ({'private' if pushed.private else 'public'}, commit {pushed.commit:.12}).")
    out.result(asdict(pushed) | {"files": files})


def _split(names: Sequence[str]) -> tuple[str | None, Sequence[str]]:
    """The repo, if the first name is one, and the games. A game's path may hold a slash too."""
    is_repo = names and re.match(r"\w.*/", names[0]) and not Path(names[0], "game.yaml").exists()
    return (names[0], names[1:]) if is_repo and not names[0].endswith((".yaml", ".yml")) else (None, names)


def _pack(out: Output, names: Sequence[str], shipped: bool, engines: Sequence[str] = ()) -> Pack:
    games = [find_game(name) for name in names]
    if shipped:
        as_shipped = shipped_games()
        if others := [game.id for game in games if game.id not in as_shipped]:
            raise InputError(f"{others[0]} did not come with ibgamer. Leave out --shipped.")
        games = [as_shipped[game.id] for game in games] or list(as_shipped.values())
    pack, left_out = packing.pack_games(games or packing.own_games(), engines)
    if left_out:
        out.note(f"Left out, as links or not a page's kind of file: {first_few(left_out)}.", "yellow")
    return pack


def _install(out: Output, pack: Pack, replace: bool, yes: bool) -> None:
    say_preview(out, pack, previews.preview(pack, replace))
    _confirm(f"\nThese expressions will run in the game's page. Install from {pack.source}?", yes)
    installed = installing.install(pack, replace)
    say_installed(out, installed)
    set_aside = installed.set_aside and str(installed.set_aside)
    out.result({"source": pack.source, "commit": pack.commit} | asdict(installed) | {"set_aside": set_aside})


def _confirm(question: str, yes: bool) -> None:
    try:
        agreed = yes or click.confirm(printable(question), err=True)
    except click.Abort as stop:
        if not isinstance(stop.__context__, EOFError):
            raise
        click.echo(err=True)
        raise InputError("Nobody answered, so nothing was changed. Add --yes to agree without being asked.") from None
    if not agreed:
        click.echo("Nothing was changed.", err=True)
        raise click.exceptions.Exit(1)
