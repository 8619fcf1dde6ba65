"""What the learner writes means to the page's helpers what it meant to the learner."""

import json
import random

import numpy as np
from support.node import call_in_node, needs_node

from ibgamer.learning.families.proposal import field, js
from ibgamer.policy import expression
from ibgamer.survey.mechanics.roles import name_roles

pytestmark = needs_node
HELPERS = "helpers/v1/index.js"


def test_every_look_gets_its_own_role_back_from_the_shortened_names():
    rng, cases, wanted = random.Random(1), [], []
    for _ in range(200):
        looks = sorted({" ".join(rng.choices("abc", k=rng.randint(1, 4))) for _ in range(rng.randint(1, 12))})
        roles = [rng.choice(["player", "danger", "scenery"]) for _ in looks]
        kinds = {role: [at for at, it in enumerate(roles) if it == role] for role in sorted(set(roles))}
        cases.append([name_roles(looks, np.arange(len(looks)), kinds, rng.choice(["danger", "scenery"])), looks])
        wanted.append(roles)
    roles_of = "({ helpers }, [roles, looks]) => looks.map(helpers.watch(null, {}, {}, roles).roleOf)"
    assert call_in_node(HELPERS, roles_of, cases) == wanted


def test_a_pages_text_stays_text_in_an_extractor():
    texts = ['"]; throw 1; //', "`${1}`", "\\", "\n\u2028", "__proto__", "{{ 1 }}", "é\ud83d", "x" * 200]
    values = [texts, dict.fromkeys(texts, 1.5)]
    read = "(_, source) => JSON.stringify((0, eval)(`(${source})`))"
    assert [json.loads(it) for it in call_in_node(HELPERS, read, [js(it) for it in values])] == values


def test_a_rule_can_name_any_action():
    for name in ("left", "jump_right", "in", "1", "fire-2", "None", "is_"):
        assert set(expression.names(expression.parse(f"after{field(name)}.safeMs"))) == {"after"}
