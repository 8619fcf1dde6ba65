import pytest
from support.hub import RefusedError
from support.packs import contents, pack_files, tiny_model, trained

from ibgamer.library.origin import origin_of
from ibgamer.library.registry import find_game
from ibgamer.packs.hub import fetch
from ibgamer.runtime import make_plan, play

REPO = "ada/packs"


def test_push_from_one_home_and_pull_into_an_empty_one_gives_the_same_digests(cli, hub, pool, move_to):
    def digests():
        plans = [make_plan(find_game("hurdles"), "rules", version=version) for version in (None, 1, 3)]
        return [episode.digest for plan in plans for episode in play(pool, plan, [1, 2]).episodes]

    history = trained([1, 6, 20]).history
    history.use(2)
    model = tiny_model(history.version(2).policy.hash)
    history.save_model(2, model)
    before = digests()
    assert cli("library", "push", REPO).status == 0
    other = move_to("other")
    assert cli("library", "pull", REPO, "hurdles", "--yes").status == 0
    assert digests() == before
    assert len(set(before[::2])) == 3
    assert (other / "models/hurdles/v2.onnx").read_bytes() == model
    came = origin_of(find_game("hurdles"))
    assert (came.source, came.commit, came.confined) == (REPO, hub.repos[REPO].head, True)


def test_a_push_is_one_private_commit_with_a_card(cli, hub):
    trained([6], name="A | <b>game</b>")
    pushed = cli("library", "push", REPO, "--json").json
    repo = hub.repos[REPO]
    assert (repo.private, len(repo.commits), pushed["commit"]) == (True, 2, repo.head)
    assert r"| hurdles | A \| \<b\>game\</b\> | read | 1 | 60.0 | 0 |" in repo.files["README.md"].decode()
    assert "Nothing is new" in cli("library", "push", REPO).out
    assert len(repo.commits) == 2


def test_only_the_public_flag_publishes(cli, hub):
    trained([6])
    cli("library", "push", REPO)
    assert cli("library", "push", REPO, "--public").status == 0
    assert not hub.repos[REPO].private
    trained([7])
    assert "is public. Add --public" in cli("library", "push", REPO).err
    assert "rules/hurdles/v2.yaml" not in hub.repos[REPO].files


def test_a_push_keeps_other_games_and_a_teammates_versions(cli, hub, move_to):
    trained([5, 6]), trained([7], "second")
    cli("library", "push", REPO)
    move_to("other")
    trained([8])
    assert "versions of hurdles that you lack" in cli("library", "push", REPO).err
    assert cli("library", "push", REPO, "--replace").status == 0
    assert "rules/hurdles/v2.yaml" not in hub.repos[REPO].files
    assert [game.id for game in fetch(REPO).games] == ["hurdles", "second"]


def test_a_push_leaves_another_projects_repo_alone(cli, hub):
    trained([6])
    repo = hub.add(REPO, {"README.md": b"Mine", "weights.bin": b"1"}, private=True)
    assert "not packs" in cli("library", "push", REPO).err
    assert len(repo.commits) == 1


def test_a_dry_run_and_a_page_on_loopback_upload_nothing(cli, hub):
    trained([6])
    assert "games/hurdles/index.html" in cli("library", "push", REPO, "--dry-run").out
    trained([], url=hub.url)
    assert "library export" in cli("library", "push", REPO).err
    assert hub.requests == []


@pytest.mark.slow
def test_the_command_that_a_bare_pull_gives_publishes_the_shipped_library(cli, hub, move_to):
    bare = cli("library", "pull")
    assert bare.status == 2
    assert cli(*bare.err.split("run: ibgamer ")[1].replace("OWNER/REPO", REPO).split()).status == 0
    files = hub.repos[REPO].files
    assert [path for path in files if path.startswith(("games/chrome-dino/", "engines/"))] == [
        "games/chrome-dino/game.yaml"
    ]
    other = move_to("other")
    games = ["dino", "flappy-bird", "pacman", "platformer", "chrome-dino"]
    pulled = cli("library", "pull", REPO, *games, "--yes", "--json").json
    assert [game["folder"] for game in pulled["games"]] == ["same"] * 5
    assert {path.split("/")[1] for path in files if path.endswith(".onnx")} >= set(games)
    assert contents(other) == {}


def test_a_pull_with_no_game_lists_the_default_repo(cli, hub, move_to, monkeypatch):
    hub.add(REPO, pack_files(trained([5, 6])))
    other = move_to("other")
    monkeypatch.setenv("IBGAMER_HF_REPO", REPO)
    assert cli("library", "pull").out.splitlines()[1].split() == ["hurdles", "hurdles", "read", "2", "60", "0"]
    assert contents(other) == {}
    assert "Did you mean 'hurdles'?" in cli("library", "pull", "hurdle").err
    assert cli("library", "pull", "HURDLES", "--yes").status == 0


def test_a_pull_stays_at_one_commit_and_reports_progress(hub):
    repo, newer = hub.add(REPO, pack_files(trained([5]))), pack_files(trained([6]))
    first, seen = repo.head, []
    hub.on_request = lambda _, path: "resolve" in path and repo.commit(newer)
    pack = fetch(REPO, progress=lambda *done: seen.append(done))
    assert (pack.commit, len(pack.games[0].versions)) == (first, 1)
    assert seen[0][0] < seen[-1][0] == seen[-1][1] == sum(map(len, pack.files().values()))
    assert fetch(REPO, revision=first).commit == first


@pytest.mark.parametrize(
    ("name", "token", "message"),
    [
        ("ada/empty", None, "holds no packs"),
        ("ada/missing", "valid", "does not exist"),
        ("ada/secret", None, "is private"),
        ("ada/gated", "valid", "is gated"),
        ("ada/secret", "expired", "refused your token"),
        ("ada/no/repo", None, "is not a repo"),
    ],
)
def test_each_kind_of_unusable_repo_has_its_own_message(cli, hub, monkeypatch, name, token, message):
    hub.add("ada/empty", {"README.md": b"Hello"})
    hub.add("ada/secret", {"pack.yaml": b""}, private=True)
    hub.add("ada/gated", {"pack.yaml": b""}, gated=True)
    if token != "valid":
        monkeypatch.setenv("HF_TOKEN", token or "")
    ran = cli("library", "pull", name, "hurdles")
    assert ran.status == 2
    assert message in ran.err
    assert len(ran.err.splitlines()) <= 2


def test_a_push_without_a_login_says_how_to_log_in(cli, hub, monkeypatch):
    trained([6])
    monkeypatch.delenv("HF_TOKEN")
    assert "needs a Hugging Face account. Log in with `hf auth login`" in cli("library", "push", REPO).err


def test_a_download_that_fails_changes_nothing(cli, hub, move_to):
    def fail(method, path):
        if method == "GET" and path.endswith("v2.yaml"):
            raise RefusedError(500)

    hub.add(REPO, pack_files(trained([5, 6])))
    other = move_to("other")
    hub.on_request = fail
    ran = cli("library", "pull", REPO, "--all", "--yes")
    assert (ran.status, contents(other)) == (1, {})
    assert "answered 500" in ran.err


def test_a_file_over_the_limit_is_not_downloaded(cli, hub, monkeypatch):
    hub.add(REPO, pack_files(trained([6])) | {"games/hurdles/index.html": bytes(2000)})
    monkeypatch.setattr("ibgamer.packs.checks.MAX_FILE_BYTES", 1999)
    assert "the limit for a file" in cli("library", "pull", REPO, "--all").err
    assert not any("games/" in path for _, path in hub.requests)


def test_offline_mode_refuses_a_hub_that_is_not_on_loopback(cli, hub, monkeypatch):
    monkeypatch.setattr("ibgamer.packs.hub.is_loopback", lambda _: False)
    assert "Offline mode cannot reach" in cli("library", "pull", REPO).err
    assert hub.requests == []
