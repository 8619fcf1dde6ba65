import random
from dataclasses import replace
from pathlib import Path

import pytest

from bench.judge.adding import Answer
from bench.judge.controls import missing_controls
from bench.judge.following import follows
from bench.judge.labels import Label, corpus_labels, shipped_labels
from bench.judge.marks import judge
from bench.judge.running import Case, print_judged
from bench.judge.sources import read_the_same
from ibgamer.library.game import Action, Definition
from ibgamer.runtime import Options
from tests.support.games import write_game

# Enter starts it. Holding the right arrow earns coins, and a life is lost every 100 frames.
PAGE = """<!doctype html><script>
  const game = { started: false, coins: 0, gems: 0, keys: 0, lives: 3, frames: 0, right: false };
  onkeydown = onkeyup = ({ code, type }) => {
    game.started ||= code === "Enter";
    if (code === "ArrowRight" || code === "KeyD") game.right = type === "keydown";
  };
  requestAnimationFrame(function frame() {
    if (game.started && game.lives) {
      if (++game.frames % 100 === 0) game.lives--;
      if (game.right && game.frames % 10 === 0) game.coins++;
    }
    window.shown = game.gems;
    requestAnimationFrame(frame);
  });
</script>"""
LABEL = Label(
    start=[{"press": "Enter"}],
    playing="game.started",
    controls={"right": ["ArrowRight", "d"]},
    score=["game.coins"],
    over="game.lives === 0",
)


def marks_of(pool, label=LABEL, **entries):
    game = write_game("coins", PAGE)
    definition = Definition.model_validate(label.definition("index.html").model_dump() | entries)
    marks = judge(pool, replace(game, definition=definition), label, seconds=6)
    return [mark.cause or mark.grade for mark in marks.each.values()]


def test_a_definition_in_other_words_is_right(pool):
    entries = {"actions": {"wait": {}, "go": {"hold": "d"}}, "score": "10 * game.coins", "over": "game.frames > 270"}
    assert marks_of(pool, **entries) == ["right"] * 4


def test_a_start_that_stays_on_the_menu_is_wrong(pool):
    assert marks_of(pool, start=[]) == ["not in play", "right", "not judged", "not judged"]


def test_a_missing_key_a_clock_and_the_first_life_are_wrong(pool):
    entries = {"actions": {"wait": {}}, "score": "game.frames", "over": "game.lives < 3"}
    assert marks_of(pool, **entries) == ["right", "lacks a key", "a clock", "too early"]


def test_a_constant_and_an_end_that_never_comes_are_wrong(pool):
    assert marks_of(pool, score="game.gems", over="game.lives < 0")[2:] == ["a constant", "late or missed"]


def test_a_game_with_no_score_may_have_the_time_survived_and_one_with_no_end_may_have_none(pool):
    label = LABEL.model_copy(update={"score": (), "over": None})
    assert marks_of(pool, label, score="performance.now() / 1000")[2:] == ["right", "right"]


def test_what_play_never_shows_is_unconfirmed_if_it_reads_the_same_and_otherwise_wrong(pool):
    label = LABEL.model_copy(update={"score": ("game.gems",), "over": "game.keys > 0"})
    assert marks_of(pool, label, score="shown", over="game.keys === 1")[2:] == ["unconfirmed"] * 2
    causes = ["never changed, and reads something else", "never reached, and reads something else"]
    assert marks_of(pool, label, score="game.keys", over="game.gems > 0")[2:] == causes


@pytest.mark.parametrize("seed", range(5))
def test_a_score_follows_its_multiples_and_roundings_but_not_other_numbers(seed):
    dice = random.Random(seed)

    def walk():
        value, speed = 0, 0
        for index in range(200):
            speed = dice.choice([0, 0, 1, 3]) if index % 20 == 0 else speed
            yield (value := value + speed * dice.random())

    walks = [list(walk()) for _ in range(3)]

    def is_followed(judged):
        return follows([[(6 * at, judged(at, value), value // 1) for at, value in enumerate(each)] for each in walks])

    assert is_followed(lambda _, value: 7.5 * value + 1)
    assert is_followed(lambda _, value: value // 10)
    for other in (lambda at, _: at, lambda _, it: -it, lambda _, it: it + 500, lambda _, it: it > 30, lambda *_: 3):
        assert not is_followed(other)


def test_an_aimed_click_serves_for_the_pointer_and_a_fixed_one_only_for_a_click():
    needed = {name: [name] for name in ("click", "aim", "move", "pointer", "drag")}
    assert missing_controls(needed, [Action(pointer=(0, 0), aim=True)]) == ["drag"]
    assert missing_controls(needed, [Action(click=(0, 0))]) == ["aim", "move", "pointer", "drag"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ('ibgamer.variable("t", "e").n', 'ibgamer.variable("t").n > 0', True),
        ('ibgamer.variable("t", "e")', 'ibgamer.variable("u", "e")', False),
        ('ibgamer.number({in: "#pts"})', 'Number(document.getElementById("pts").textContent)', True),
        ('ibgamer.shows("Game over!")', 'ibgamer.shows("GAME OVER")', True),
        ('ibgamer.shows("Paused")', 'ibgamer.shows("Game over")', False),
        ("window.game.lives < 1", "!game.lives", True),
        ("game.rocks.length", "game.coins.length", False),
    ],
)
def test_expressions_are_compared_by_what_they_read(one, other, same):
    assert read_the_same(one, other) == same


def test_a_run_goes_on_from_its_results_and_counts_a_wrong_ready(capsys):
    page = str(write_game("coins", PAGE).file.with_name("index.html").resolve())
    definition = LABEL.definition(page).model_dump(mode="json", exclude={"start"})
    Path("coins.add.json").write_text(
        Answer(verdict="ready", seconds=91, output={"definition": definition}).model_dump_json()
    )
    print_judged([Case("coins", page, LABEL)], Path(), False, Options(offline=True))
    table = capsys.readouterr().out
    assert "| coins | ready | 91 | wrong | right | - | - | start: not in play |" in table
    assert "| wrong, of the `ready` | 1 of 1 (100%) |\n| over the time limit of 90 s | 1 of 1 (100%) |" in table
    assert Path("coins.marks.json").exists()


def test_every_label_gives_a_definition_with_its_own_controls():
    for label in (*corpus_labels().values(), *shipped_labels().values()):
        assert not missing_controls(label.controls, label.definition("index.html").actions.values())
