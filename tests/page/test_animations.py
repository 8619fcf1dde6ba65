"""CSS animations run on game time from the load on, whatever real frames the browser draws meanwhile."""

import pytest
from support.perceiving import page, the

from ibgamer.runtime import Job, make_plan

NO_REAL_FRAMES = "requestAnimationFrame = () => 0"
SLIDING = """<style>
  #box { position: absolute; width: 9px; height: 9px; animation: slide 10s linear }
  @keyframes slide { from { left: 0 } to { left: 60000px } }
</style><div id="box"></div>"""


@pytest.mark.parametrize("tab", [{}, {"fresh": True}, {"preload": NO_REAL_FRAMES}], ids=["used", "new", "undrawn"])
def test_an_animation_of_a_page_with_no_script_moves_in_the_first_frame(pool, tab):
    game = page("dom", SLIDING, start=[{"wait": 33}])
    session = pool.session(Job(make_plan(game, "random"), 1), raws=True, slot=1, **tab)
    assert the(session.timestep.raw.value["objects"], name="box")["x"] == pytest.approx(200, abs=0.1)
