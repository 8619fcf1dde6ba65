import pytest

from ibgamer.errors import InputError
from ibgamer.library.registry import find_game
from ibgamer.runtime import Job, make_plan

LOOP = "(function loop() { n++; requestAnimationFrame(loop); })()"
METHOD = "new (class { n = -1; loop() { this.n++; requestAnimationFrame(%s); } })().loop()"
PAGES = {
    "closure": (f"<script>(() => {{ let n = -1; {LOOP} }})()</script>", 'ibgamer.variable("n")'),
    "module": (f"<script type=module>let n = -1; {LOOP}</script>", "ibgamer.variable('n')"),
    "packed": (f"<script>eval('{{ let n = -1; {LOOP} }}')</script>", 'ibgamer.variable("n")'),
    "hidden by a parameter": (
        f"<script>(() => {{ let n = -1; onkeyup = (n) => n; {LOOP} }})()</script>",
        'ibgamer.variable("n")',
    ),
    "one of two": (
        f"<script>{{ let n = -1, m; onkeyup = () => m; {LOOP} }} {{ let n; requestAnimationFrame(() => n) }}</script>",
        'ibgamer.variable("n", "m")',
    ),
    "behind another closure": (
        """<script>{ const add = (() => { let n = 0; return { one() { n++; } }; })();
        const loop = () => { add.one(); requestAnimationFrame(loop); }; requestAnimationFrame(loop); }</script>""",
        'ibgamer.variable("n")',
    ),
    "bound": (f"<script>{METHOD % 'this.loop.bind(this)'}</script>", 'ibgamer.variable("this", "n").n'),
    "arrow": (f"<script>{METHOD % '() => this.loop()'}</script>", 'ibgamer.variable("this", "n").n'),
}


def play(pool, folder, html, score):
    (folder / "index.html").write_text(html)
    (folder / "game.yaml").write_text(
        f"name: a\nurl: index.html\nperception: dom\nactions: {{wait: {{}}}}\nscore: |\n  {score}\n"
    )
    return pool.episodes([Job(make_plan(find_game(folder), "random", seconds=1), 1)])[0]


@pytest.mark.parametrize("kind", PAGES)
def test_a_private_variable_is_read_as_it_changes_and_its_function_runs_no_extra_time(pool, tmp_path, kind):
    episode = play(pool, tmp_path, *PAGES[kind])
    assert (episode.score, episode.errors) == (60, ())


def test_a_variable_that_no_scope_has_is_named(pool, tmp_path):
    with pytest.raises(InputError, match="had a variable nobody"):
        play(pool, tmp_path, PAGES["closure"][0], 'ibgamer.variable("nobody")')
