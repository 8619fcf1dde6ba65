import zipfile
from pathlib import Path

import pytest
from support.games import HURDLES, HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy, write_game
from support.packs import contents, pack_files, tiny_model, trained, zipped

from ibgamer.library.history import History, Record
from ibgamer.library.registry import find_game
from ibgamer.packs.archive import read_pack

OTHER_EXTRACTOR = f"{HURDLES_EXTRACTOR} // another"


def leads(game_id="hurdles"):
    history = find_game(game_id).history
    return [version.policy.params["lead"] for version in history.versions()], history.active()


def test_list_gives_versions_and_scores_and_survives_a_broken_game(cli, home):
    trained([5, 9, 6])
    trained([], "broken").file.write_text("name: [")
    games = {game["id"]: game for game in cli("library", "list", "--json").json["games"]}
    assert [games["hurdles"][key] for key in ("versions", "active", "score", "best")] == [[1, 2, 3], 3, 60, 90]
    assert (games["dino"]["source"], games["dino"]["needs_network"]) == ("shipped", False)
    ran = cli("library", "list")
    assert ["hurdles", "read", "3", "v3", "-", "-", "-", "yours"] in [line.split() for line in ran.out.splitlines()]
    assert "broken cannot be read" in ran.err


def test_the_best_recorded_score_is_among_those_of_one_episode_length(cli):
    history = trained([9]).history
    first = history.version(1)
    short = first.record.scored.model_copy(update={"mean": 20, "seconds": 2})
    history.save(
        first.policy.with_params({"lead": 5}), first.record.model_copy(update={"scored": short}), activate=True
    )
    shown = cli("library", "show", "hurdles", "--json").json
    assert (shown["best"], shown["scored_seconds"], shown["mean"]) == (20, 2, None)


def test_show_diffs_each_version_from_its_parent_and_use_goes_back(cli):
    trained([5, 9])
    assert cli("library", "use", "hurdles", "v1").status == 0
    trained([7], author="grace")
    text = cli("library", "show", "hurdles", "--version", 3).out
    assert all(part in text for part in ("v3 [active] by grace", "gate: mean 70", "since v1", "value: 5", "value: 7"))
    assert [shown["since"] for shown in cli("library", "show", "hurdles", "--json").json["versions"]] == [None, 1, 1]
    assert "Its versions are: 1, 2, 3" in cli("library", "use", "hurdles", 4).err
    assert cli("library", "use", "hurdles", "best").status == 2


def test_remove_sets_a_game_aside_even_if_it_is_broken(cli, home):
    trained([6]).file.write_text("name: [")
    before = contents(home)
    folder = cli("library", "remove", "Hurdles", "--yes", "--json").json["set_aside"]
    assert before.items() <= contents(folder).items()
    assert "Unknown game" in cli("library", "show", "hurdles").err
    assert "has nothing of dino" in cli("library", "remove", "dino", "--yes").err


def test_versions_take_the_next_free_numbers_with_their_parents_extractors_and_models(cli, move_to):
    trained([5])
    history = trained([6, 7], extractor=OTHER_EXTRACTOR).history
    model = tiny_model(history.version(3).policy.hash)
    history.save_model(3, model)
    assert cli("library", "export", "--out", "shared").status == 0
    other = move_to("other")
    mine = trained([1, 5, 2]).history
    ran = cli("library", "import", "shared", "--yes")
    assert leads() == ([1, 5, 2, 6, 7], 3)
    assert "ibgamer library use hurdles 5" in ran.out
    assert [mine.version(number).record.parent for number in (4, 5)] == [2, 4]
    assert mine.version(5).policy.extractor == OTHER_EXTRACTOR
    assert [(file.name, file.read_bytes()) for file in other.glob("models/*/*")] == [("v5.onnx", model)]
    before = contents(other)
    assert "nothing new" in cli("library", "import", "shared", "--yes").out
    assert contents(other) == before


def test_own_game_files_model_and_active_version_go_only_with_replace(cli, move_to):
    history = trained([5, 6]).history
    learnt = history.version(1).policy.hash
    history.save_model(1, tiny_model(learnt, 1))
    cli("library", "export", "hurdles")
    other = move_to("other")
    trained([5, 2], seconds=3).history.save_model(1, tiny_model(learnt, 2))

    def mine():
        return leads(), find_game("hurdles").definition.seconds, (other / "models/hurdles/v1.onnx").read_bytes()

    cli("library", "import", "hurdles.zip", "--yes")
    assert mine() == (([5, 2, 6], 2), 3, tiny_model(learnt, 2))
    aside = Path(cli("library", "import", "hurdles.zip", "--yes", "--replace", "--json").json["set_aside"])
    assert mine() == (([5, 2, 6], 3), 8, tiny_model(learnt, 1))
    assert (aside / "models/hurdles/v1.onnx").read_bytes() == tiny_model(learnt, 2)
    assert "seconds: 3" in (aside / "games/hurdles/game.yaml").read_text()


def test_a_newer_pack_updates_a_game_until_the_user_edits_it(cli, move_to):
    editions = [pack_files(trained([lead], seconds=lead)) for lead in (5, 6, 7)]
    move_to("other")
    for files in editions[:2]:
        cli("library", "import", zipped(files), "--yes")
    game = find_game("hurdles")
    assert (leads(), game.definition.seconds) == (([5, 6], 2), 6)
    game.file.write_text(game.file.read_text().replace("seconds: 6", "seconds: 60"))
    cli("library", "import", zipped(editions[2]), "--yes")
    assert find_game("hurdles").definition.seconds == 60


def test_another_game_of_the_same_id_is_never_mixed_in(cli, move_to):
    pack = zipped(pack_files(trained([6])))
    move_to("other")
    trained([1, 2], name="Something else")
    assert "'Something else' here" in cli("library", "import", pack, "--yes").err
    assert cli("library", "import", pack, "--yes", "--replace").status == 0
    assert leads() == ([6], 1)


def test_versions_of_a_game_outside_the_library_are_not_taken_over(cli, move_to):
    pack = zipped(pack_files(trained([6])))
    move_to("other")
    hurdles(name="Something else").history.save(policy(), Record(), activate=True)
    assert "outside the library" in cli("library", "import", pack, "--yes").err
    assert find_game("./hurdles").history.numbers() == [1]


def test_versions_of_a_shipped_game_follow_the_shipped_ones(cli, move_to, monkeypatch, tmp_path):
    release = tmp_path / "release"
    for module in ("library.registry", "packs.previews", "packs.installing"):
        monkeypatch.setattr(f"ibgamer.{module}.shipped", lambda: release)
    hurdles(release / "games/hurdles")
    History("hurdles", release, None).save(policy(rules=hurdles_rules(5)), Record(), activate=True)
    find_game("hurdles").history.save(policy(rules=hurdles_rules(6)), Record(parent=1), activate=True)
    cli("library", "export")
    other = move_to("other")
    cli("library", "import", "hurdles.zip", "--yes")
    assert (leads(), (other / "games").exists()) == (([5, 6], 2), False)
    cli("library", "remove", "hurdles", "--yes")
    assert leads() == ([5], 1)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_an_install_that_fails_at_its_last_step_changes_nothing(cli, move_to, monkeypatch, failure):
    pack = zipped(pack_files(trained([5, 6]), trained([7], "second")))
    other = move_to("other")
    trained([1], seconds=3)
    before, rename = contents(other), Path.rename

    def failing(source, target):
        if target == other / "rules/second":
            raise failure
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert cli("library", "import", pack, "--yes", "--replace").status in (1, 130)
    assert contents(other) == before


def test_no_path_key_or_stray_file_leaves_the_machine(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "a-made-up-key-1234")
    site = write_game("site", HURDLES, {".env": "A=1", "notes.docx": "", "art/rock.png": b"png"}).file.parent
    (site / "link.js").symlink_to(site / ".env")
    game = trained([], url=f"{(site / 'index.html').as_uri()}?level=2")
    notes = Record(
        author=f"command {tmp_path}/bin/coder.sh", why="Ran C:\\Users\\ada\\x.js with a-made-up-key-1234, a/b/c"
    )
    game.history.save(policy(), notes, activate=True)
    assert "link.js" in cli("library", "export").err
    (packed,) = read_pack(Path("hurdles.zip")).games
    assert (packed.definition.url, set(packed.page)) == ("index.html?level=2", {"index.html", "art/rock.png"})
    record = packed.versions[0].record
    assert (record.author, record.why) == ("command coder.sh", "Ran x.js with [key], a/b/c")
    with zipfile.ZipFile("hurdles.zip") as archive:
        assert not any(str(tmp_path).encode() in archive.read(name) for name in archive.namelist())
    assert "exists" in cli("library", "export").err
    for leak, message in (("a-made-up-key-1234", "looks like a key"), (f"{tmp_path}/art", "a path on this machine")):
        (site / "config.js").write_text(f"const setting = '{leak}';")
        assert message in cli("library", "export", "--replace").err


def test_a_page_among_unrelated_files_is_not_packed(cli, tmp_path):
    (tmp_path / "download.html").write_text(HURDLES)
    trained([6], url=str(tmp_path / "download.html"))
    assert "Cannot tell which files" in cli("library", "export").err
