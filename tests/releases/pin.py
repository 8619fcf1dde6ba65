"""Has the checked-out commit write the fixtures in tests/releases/<commit>/. scripts/pin-release runs this."""

import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir, contextmanager
from pathlib import Path

import dotenv
import pytest
import yaml
from conftest import pytest_configure
from support.hub import running_hub

from releases import commands, playing, stored, surface
from releases.internals import one_browser

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PRODUCT = ("ibgamer", "games", "extractors", "rules", "models", "engines", "scores")

SEEDS, EPISODE_SECONDS, LAGS = [1, 2], 6, (0, "45-60")
# With lag, an extractor is also told of the inputs on their way, so more of it runs.
RAW_RUN = {"seed": 1, "seconds": 5, "lag": 45}
OUTCOME = ["seed", "score", "ended", "game_seconds", "decisions"]


def main():
    if sys.argv[1:]:
        sys.exit("Usage: IBGAMER_MIRROR='URL=DIR ...' scripts/pin-release")
    target = HERE / _git("rev-parse", "--short=7", "HEAD")
    if target.exists():
        sys.exit(f"Error: {target.relative_to(ROOT)} is pinned already. To pin it again, delete that folder.")
    if changed := _git("status", "--porcelain", "--", *PRODUCT):
        sys.exit(f"Error: A release is a commit, and these files differ from it. Commit or stash them:\n{changed}")
    mirrors = _mirrors()
    pytest_configure()  # The tests' own environment: offline, with no keys and no settings.
    with tempfile.TemporaryDirectory() as scratch, one_browser():
        out = Path(scratch, "release").resolve()
        _pin_surface(out)  # First, since Gymnasium registers the games of whichever home it is imported in.
        _pin_hashes(out)
        _save(out / "helpers.json", surface.helper_files())
        _pin_raw_runs(out, mirrors)
        _pin_episodes(out)
        _pin_files(out)
        _pin_commands(out)
        _check_clean(out, [tempfile.gettempdir(), ROOT, Path.home(), sys.prefix, *mirrors.values()])
        shutil.copytree(out, target)
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"Pinned {target.relative_to(ROOT)}: {size / 1000:,.0f} kB. Run scripts/test, and commit it.")


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).rstrip()


def _games():
    return {path.parent.name: yaml.safe_load(path.read_bytes()) for path in sorted(ROOT.glob("games/*/game.yaml"))}


def _versions(game):
    return sorted(int(path.stem[1:]) for path in ROOT.glob(f"rules/{game}/v*.yaml"))


def _is_remote(definition):
    return "://" in definition["url"]


def _reads_pixels(definition):
    """Sampled down by an even factor, as `pacman` is, each sample falls on the edge between two pixels, and which one
    wins is up to the browser's rasteriser. The digest depends on that, and so may a policy's moves and its score."""
    return definition["perception"] == "pixels"


def _mirrors():
    """The folder of each address, from the environment or .env, as for any command."""
    setting = os.environ.get("IBGAMER_MIRROR") or dotenv.dotenv_values(".env").get("IBGAMER_MIRROR") or ""
    pairs = (entry.partition("=") for entry in re.split(r"\s+(?=https?://)", setting.strip()))
    mirrors = {url: Path(folder).expanduser().resolve() for url, _, folder in pairs if folder}
    lacking = [
        f"  {game}: {definition['url']}"
        for game, definition in _games().items()
        if _is_remote(definition)
        and not any(definition["url"].startswith(url) and folder.is_dir() for url, folder in mirrors.items())
    ]
    if lacking:
        remedy = (
            "Set IBGAMER_MIRROR to 'URL=DIR URL=DIR ...', with the libraries that they load: see docs/snapshots.md."
        )
        sys.exit("\n".join(["Error: Pinning plays every game offline, and these have no mirror:", *lacking, remedy]))
    return mirrors


@contextmanager
def _working_folder(files=None):
    with tempfile.TemporaryDirectory() as name, chdir(name):
        if files:
            shutil.copytree(files, name, dirs_exist_ok=True)
        os.environ["IBGAMER_HOME"] = str(Path("home").absolute())
        yield Path.cwd()


def _save(path, document):
    print(f"Writing {path.name}", file=sys.stderr)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xz":
        path.write_bytes(lzma.compress(json.dumps(document, separators=(",", ":")).encode()))
    else:
        path.write_text(json.dumps(document, indent=1) + "\n")


def _pin_surface(out):
    with _working_folder():
        _save(out / "surface.json", {name: sorted(set(part())) for name, part in surface.PARTS.items()})


def _pin_hashes(out):
    """A short run does not reach every rule, but a version's hash covers them all."""
    with _working_folder():
        _save(out / "hashes.json", {game: commands.version_hashes(game) for game in _games()})


def _pin_raw_runs(out, mirrors):
    """For the versions whose episodes cannot be pinned: the tests lack the game, or its raw inputs are pixels."""
    for game, definition in _games().items():
        for version in _versions(game) if _is_remote(definition) or _reads_pixels(definition) else ():
            with _working_folder():
                conditions = RAW_RUN | {"version": version}
                decisions = playing.decisions(game, conditions | {"mirror": mirrors})
                seen = playing.observations(game, conditions | {"mirror": mirrors}, decisions)
                run = {
                    "conditions": conditions,
                    "actions": list(seen[0].actions),
                    "tick": definition["tick"],
                    "raws": [[each.game_ms, playing.storable(each.raw)] for each in seen],
                    "states": [each.state for each in seen],
                    "decisions": decisions,
                }
                if playing.play_back(game, run) != (run["states"], decisions):
                    sys.exit(f"Error: v{version} of {game} plays its stored raw inputs otherwise than its game.")
            _save(out / "raws" / f"{game}.v{version}.json.xz", run)


def _pin_episodes(out):
    """The bundled games draw no text, and `canvas2d` rounds to 0.01 pixels, which hides a last digit of Math.exp."""
    pinned = {}
    with _working_folder():
        for game, definition in _games().items():
            if _is_remote(definition):
                continue
            versions = [] if _reads_pixels(definition) else [{"version": number} for number in _versions(game)]
            fields = OUTCOME if _reads_pixels(definition) else [*OUTCOME, "digest"]
            common = {"seeds": SEEDS, "seconds": EPISODE_SECONDS}
            plays = [player | common | {"lag": lag} for player in [{"engine": "random"}, *versions] for lag in LAGS]
            pinned[game] = [{"conditions": each, "episodes": playing.results(game, each, fields)} for each in plays]
    _save(out / "episodes.json", pinned)


def _pin_files(out):
    with _working_folder() as folder:
        stored.write_files()
        # The log names its own place, which nothing reads back.
        for log in Path("home").glob("agent-runs/*/log.jsonl"):
            log.write_text(log.read_text().replace(f"{folder}/", ""))
        shutil.copytree(folder, out / "files")
    with _working_folder(out / "files"), commands.ui() as get:
        _save(out / "gymnasium.json", playing.gymnasium_steps("hurdles"))
        _save(out / "ui.json", stored.read_in_ui(get))


def _pin_commands(out):
    with _working_folder(out / "files"):
        cases = stored.cases()
    for line in surface.commands():
        name = re.fullmatch(r"ibgamer (.*) --json: flag", line)
        if name and not any(f"{case['command']} ".startswith(f"{name[1]} ") for case in cases.values()):
            sys.exit(f"Error: `ibgamer {name[1]}` takes --json. Give it a case in tests/releases/stored.py.")
    for case in cases.values():
        with (
            _working_folder(out / "files") as folder,
            pytest.MonkeyPatch.context() as patch,
            running_hub(patch, folder),
        ):
            document = commands.run_case(case)
        case["keys"] = sorted(set(commands.keys(document)))
        case["same"] = {key: document[key] for key in case["same"]}
        for candidate in case["same"].get("candidates", ()):
            del candidate["verdict"]["reason"]  # Wording is free to change.
    _save(out / "commands.json", cases)


def _check_clean(out, folders):
    """No fixture may name a folder of the machine that pinned it, or embed a game's picture or sound."""
    names = b"|".join(re.escape(os.fsencode(folder)) for folder in folders)
    forbidden = re.compile(rb"(?<![\w.])(%b)\b|data:\w+/" % names)
    for path in filter(Path.is_file, out.rglob("*")):
        content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as pack:
                content = b"\n".join(map(pack.read, pack.namelist()))
        if found := forbidden.search(content):
            sys.exit(f"Error: {path.relative_to(out)} holds {found[0].decode()}, so nothing was pinned.")


if __name__ == "__main__":
    main()
