"""Plays episodes. A Plan says what to play, a Job adds the seed, a Pool has the browsers, a Session is one episode."""

from ibgamer.browser.options import Options
from ibgamer.runtime.checking import Checked, check
from ibgamer.runtime.job import Job, Trace
from ibgamer.runtime.measuring import Measured, measure
from ibgamer.runtime.plan import Lag, Plan, make_plan
from ibgamer.runtime.playing import play
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.results import Episode, Played, Raw, Step, Timestep
from ibgamer.runtime.session import Session

__all__ = [
    "Checked",
    "Episode",
    "Job",
    "Lag",
    "Measured",
    "Options",
    "Plan",
    "Played",
    "Pool",
    "Raw",
    "Session",
    "Step",
    "Timestep",
    "Trace",
    "check",
    "make_plan",
    "measure",
    "play",
]
