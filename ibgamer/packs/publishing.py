"""Uploads a pack to a Hugging Face repo, in one commit."""

import re
from dataclasses import dataclass
from importlib.resources import files as resources
from string import Template

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, errors

from ibgamer.errors import InputError
from ibgamer.formats import MAX_BYTES
from ibgamer.library.audits import MARK
from ibgamer.packs.checks import page_problem
from ibgamer.packs.hub import LOG_IN, HubRepo, connected, repo_id
from ibgamer.packs.pack import MANIFEST, Manifest, Pack, game_of
from ibgamer.packs.unpacking import read_manifest

CARD = "README.md"


@dataclass(frozen=True)
class Pushed:
    repo: str
    url: str
    commit: str
    private: bool
    games: list[str]
    changed: bool


def push(pack: Pack, repo: str | None = None, public: bool = False, replace: bool = False) -> Pushed:
    """The repo's other games stay. Only with `replace` may a version that is there be lost."""
    name = repo_id(repo)
    check_publishable(pack)
    with connected(name) as api:
        _create(api, name, public)
        there = HubRepo(api, name)
        if not there.private and not public:
            raise InputError(f"{name} is public. Add --public to push to it, or choose another repo.")
        before = _manifest_of(there)
        after = _merged(before, pack, name, replace)
        added = pack.files() | {MANIFEST: after.text().encode(), CARD: _card(after, name).encode()}
        if len(added[MANIFEST]) > MAX_BYTES:
            raise InputError(f"{name} would hold more files than one {MANIFEST} can list. Push to another repo.")
        stale = (before.files.keys() - after.files.keys()) & there.sizes.keys()
        operations = [CommitOperationAdd(path, data) for path, data in added.items()]
        ids = [game.id for game in pack.games]
        commit = api.create_commit(
            name,
            [*operations, *map(CommitOperationDelete, sorted(stale))],
            commit_message=f"Push {', '.join(ids):.180}",
            parent_commit=there.commit,
        )
        if public and there.private:
            api.update_repo_settings(name, private=False)
        return Pushed(name, f"{api.endpoint}/{name}", commit.oid, not public, ids, commit.oid != there.commit)


def check_publishable(pack: Pack) -> None:
    """Refuse now what every pull would refuse."""
    if pack.engines:
        raise InputError("Engine files cannot be pushed. Share them with `ibgamer library export`.")
    for game in pack.games:
        if problem := page_problem(game.definition.url, game.page):
            raise InputError(
                f"{game.id}'s page is {problem}, which no pull accepts.\nShare it with `ibgamer library export`."
            )


def _create(api: HfApi, name: str, public: bool) -> None:
    try:
        if not api.repo_exists(name):
            api.create_repo(name, private=not public)
    except errors.HfHubHTTPError as error:
        if error.response.status_code == 401 and "authorization" not in error.response.request.headers:
            raise InputError(f"Pushing needs a Hugging Face account. {LOG_IN} to a token that can write.") from None
        raise


def _manifest_of(repo: HubRepo) -> Manifest:
    if MANIFEST in repo.sizes:
        return read_manifest(repo)
    if repo.sizes.keys() - {".gitattributes", CARD}:
        raise InputError(f"{repo.name} holds files that are not packs. Push to a new or empty repo.")
    return Manifest(format=1, games={}, files={})


def _merged(before: Manifest, pack: Pack, repo: str, replace: bool) -> Manifest:
    new = pack.manifest()
    pushed = {game_id.casefold(): listing for game_id, listing in new.games.items()}
    for game_id, listing in before.games.items():
        mine = pushed.get(game_id.casefold())
        if mine and set(listing.versions) - set(mine.versions) and not replace:
            raise InputError(
                f"{repo} has versions of {game_id} that you lack.\nPull them first, or add --replace to drop them."
            )
    games = {game_id: listing for game_id, listing in before.games.items() if game_id.casefold() not in pushed}
    entries = {path: entry for path, entry in before.files.items() if game_of(path) in games} | new.files
    return Manifest(format=1, games=dict(sorted((games | new.games).items())), files=dict(sorted(entries.items())))


def _card(manifest: Manifest, repo: str) -> str:
    rows = []
    for game_id, game in manifest.games.items():
        score = "" if game.score is None else f"{game.score:,.1f}"
        score += f" ({MARK})" if game.decides_in_extractor else ""
        cells = (game_id, game.name, game.perception, len(game.versions), score, game.models, game.credits or "")
        rows.append(f"| {' | '.join(_plain(str(cell)) for cell in cells)} |")
    template = resources("ibgamer.packs").joinpath("card.md").read_text(encoding="utf-8")
    return Template(template).substitute(repo=repo, rows="\n".join(rows))


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&!$]", r"\\\g<0>", " ".join(text.split()))
