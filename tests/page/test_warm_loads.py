"""What a tab keeps between episodes saves time, and changes nothing."""

import io
import wave

import pytest
from support.games import write_game

from ibgamer.runtime import Job, make_plan

DOT = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/%3E"
DECODE = (
    "fetch('a.wav').then((reply) => reply.arrayBuffer()).then((bytes) => new AudioContext().decodeAudioData(bytes))"
)


def wav(seconds):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 44100, 0, "NONE", ""))
        sound.writeframes(b"\0\x40" * round(44100 * seconds))
    return file.getvalue()


def page(name, script, html="", files=None):
    html = f'{html}<script src="game.js"></script>'
    files = {"game.js": f"const seen = []; {script}", **(files or {})}
    return write_game(name, html, files, perception={"read": "seen"}, start=[{"wait": 100}], seconds=0.1)


def play(pool, game, fresh=False):
    session = pool.session(Job(make_plan(game, "random"), 1), slot=7, fresh=fresh)
    return session.evaluate("seen"), session.result().files, session._tab._warm_loads > 0


@pytest.mark.parametrize(
    ("script", "html", "expected", "warm"),
    [
        (
            f'const i = new Image(); i.src = "{DOT}"; seen.push(i.width); i.onload = () => seen.push(i.width, i.src)',
            "",
            [0, 7, DOT],
            True,
        ),
        (
            f'document.body.innerHTML = `<img src="{DOT}">`; seen.push(document.images[0].naturalWidth)',
            "<body>",
            [0],
            False,
        ),
        ("document.head.append(Object.assign(document.createElement('script'), { src: 'b.js' }))", "", [], False),
        ("", '<script async src="b.js"></script>', [], False),
        ("", '<script async src="https://www.google-analytics.com/ga.js"></script>', [], True),
        (f"{DECODE}.then((sound) => seen.push(sound.duration))", "", [0.25], True),
        (f"{DECODE}.then((sound) => seen.push(sound.getChannelData(0)[9].toFixed(1)))", "", ["0.5"], None),
        ("const it = new Audio('a.wav'); it.oncanplay = () => seen.push(it.duration)", "", [0.25], True),
    ],
    ids=["data image", "data image in markup", "added script", "async script", "tracker", "sound", "samples", "audio"],
)
def test_later_episodes_see_what_the_first_saw_and_name_the_same_files(pool, script, html, expected, warm):
    game = page("game", script, html, {"a.wav": wav(0.25), "b.js": "0"})
    first, *later = (play(pool, game, fresh=number == 0) for number in range(3))
    assert first[0] == expected
    assert [each[:2] for each in later] == [first[:2]] * 2
    assert warm in (None, later[-1][2])


def test_another_game_at_the_same_address_gets_its_own_scripts_and_sounds(pool):
    plain = [page(f"plain{number}", f"seen.push({number})") for number in (1, 2)]
    script = "const it = new Audio('a.wav'); it.oncanplay = () => seen.push(it.duration)"
    loud = [page(f"loud{seconds}", script, files={"a.wav": wav(seconds)}) for seconds in (1, 2)]
    assert [play(pool, game)[0] for game in plain + loud] == [[1], [2], [1], [2]]


def test_a_body_is_loaded_once_and_has_no_history_in_a_new_tab_as_in_a_used_one(pool):
    html = "<body onload='loads++'><p>" + "Some words. " * 5000 + "<script>var loads = 0</script>"
    job = Job(make_plan(write_game("body", html, seconds=0.1), "random"), 1)

    def seen(fresh):
        return pool.session(job, fresh=fresh).evaluate("[loads, history.length]")

    assert pool.map(seen, [True, False, True]) == [[1, 1]] * 3
