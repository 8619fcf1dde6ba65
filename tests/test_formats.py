from pathlib import Path
from typing import Any, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import Model, dump_yaml, parse_yaml, read_text, read_yaml, write_atomic


class Action(Model):
    hold: tuple[str, ...] = ()


class Reader(Model):
    read: str


class Sample(Model):
    format: int = 1
    name: str = ""
    tick: float = 33
    perception: Literal["dom", "pixels"] | Reader = "dom"
    actions: dict[str, Action] | None = None
    anything: Any = None


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(20))


def parse(text):
    return parse_yaml(text, Sample, "game.yaml")


def test_plain_scalars_follow_yaml_1_2():
    values = parse("anything: [no, On, y, true, FALSE, 010, 1e-3, 1:30, 2024-01-02, ~, =]").anything
    assert values == ["no", "On", "y", True, False, 10, 0.001, "1:30", "2024-01-02", None, "="]


def test_keys_and_names_may_look_like_other_things():
    sample = parse("name: 2048\nactions: {no: &a {hold: [1]}, 1: *a, true: {<<: *a}}")
    assert (sample.name, sample.actions) == ("2048", dict.fromkeys(["no", "1", "true"], Action(hold=["1"])))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("actions: {jump: {hodl: [a]}}", ": actions.jump.hodl: unknown key. Did you mean 'hold'?"),
        ("Name: x", ": Name: unknown key. Did you mean 'name'?"),
        ("perception: {raed: x}", ": perception.raed: unknown key. Did you mean 'read'?"),
        ("perception: {}", ": perception.read: is missing"),
        ("perception: canvas", ": perception: should be 'dom' or 'pixels', not 'canvas'."),
        ("actions: {jump: {hold: Space}}", ": actions.jump.hold: should be a list"),
        ("actions: {jump: {hold: [a, {}]}}", ": actions.jump.hold[1]: should be a valid string"),
        ("tick: fast", ": tick: should be a valid number, not 'fast'."),
        ("tick: .nan", ": tick: should be a finite number"),
        ("tick:", ": tick: should be a valid number, but is empty."),
        ("name: a\nname: b", ", line 2: the key 'name' appears twice"),
        ("actions:\n\tjump: {}", ", line 2: YAML does not allow a tab"),
        ("name: a: b", ", line 1: mapping values are not allowed here"),
        ("name: !!python/name:os.getcwd ''", "cannot start with `!`"),
        ("format: 2\nnovel: 1", "Upgrade ibgamer"),
        ("format: '2'", "Upgrade ibgamer"),
        ("```yaml\nname: a\n```", "Markdown fence"),
        ("name:\xa0a\ntick: 1", "no-break space"),
        ("- a", "expected `key: value` lines"),
        ("[a]: 1", "a key must be plain text"),
        ("name: \0", "not valid YAML"),
        ('name: "\\ud800"', "not valid YAML"),
        ("tick: " + "9" * 5000, "not valid YAML"),
        ('"a\\nb\\e[31m": 1', "a\\nb\\x1b[31m: unknown key"),
        ("anything: &a [*a]", "nested more than 50 deep"),
        ("anything: " + "[" * 600 + "]" * 600, "nested more than 50 deep"),
        (BOMB, "more than 50,000 values"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_mistake_is_one_line_that_names_its_place(text, expected):
    with pytest.raises(InputError) as caught:
        parse(text)
    message = str(caught.value)
    assert message.startswith("game.yaml") and expected in message and message.isprintable()


def test_a_file_saved_on_windows_reads_the_same():
    Path("game.yaml").write_bytes("\ufeffname: |\r\n  Café\r\n  run\r\n".encode())
    assert read_yaml(Path("game.yaml"), Sample).name == "Café\nrun\n"


def test_files_that_cannot_be_read_are_input_errors():
    Path("wide").write_text("name: x", encoding="utf-16")
    Path("big").write_text("x" * 101)
    for name, cause in {"gone": "does not exist", "wide": "not UTF-8", "big": "100 bytes", ".": "Cannot read"}.items():
        with pytest.raises(InputError, match=cause):
            read_text(Path(name), limit=100)


text = st.text() | st.sampled_from(["no", "1e3", "010", "null", "<<", "a\x85b", "- a", "!a", "1\n"])
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | text


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.dictionaries(text, scalars | st.lists(scalars, max_size=3), max_size=4))
def test_what_is_dumped_reads_back_the_same(data):
    assert repr(parse(dump_yaml({"anything": data})).anything) == repr(data)


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = Path("new/file")
    write_atomic(path, "old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(IbgamerError, match="No space left"):
        write_atomic(path, b"new")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")
