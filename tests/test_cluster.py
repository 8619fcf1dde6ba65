import secrets
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support.games import HURDLES, hurdles, hurdles_rules, policy, write_game

from ibgamer.cluster import open_pool
from ibgamer.library.history import Record
from ibgamer.runtime import Job, Options, make_plan

# Some seeds ask for a file that the first did not.
LEVELS = f"""{HURDLES}<script>
  fetch(`level${{Math.floor(Math.random() * 3)}}.json?t=${{Math.random()}}`)
    .then((reply) => reply.json()).then((bonus) => (game.score += bonus));
</script>"""


@pytest.fixture(scope="module")
def cluster():
    if set(psutil.net_if_addrs()) != {"lo"}:
        pytest.skip("Ray looks for a route to the outside, so run this with loopback only: see docs/cluster.md")
    from ray.cluster_utils import Cluster

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        patch.setenv("PYTHONPATH", str(Path(__file__).parent))
        node = {"num_cpus": 1, "object_store_memory": 100 << 20, "node_ip_address": "127.0.0.1"}
        nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        nodes.add_node(**node)
        yield nodes
        nodes.shutdown()


def where_and_what(pool, job):
    import ray

    node = ray.get_runtime_context().get_node_id() if type(pool).__name__ == "_WorkerPool" else "driver"
    return node, psutil.Process().pid, pool.episode(job)


@pytest.mark.slow
def test_two_nodes_give_the_local_digests_though_a_worker_is_killed(cluster, pool):
    files = {f"level{number}.json": str(100 * number) for number in range(3)}
    game = write_game("levels", LEVELS, files, perception={"read": "game"}, score="game.score", over="game.over")
    jobs = [
        Job(make_plan(game, "random", seconds=20).with_policy(policy(rules=hurdles_rules(6))), s) for s in range(60)
    ]
    killed = []

    def kill_one(result):
        if not killed and result[0] != "driver":
            killed.append(psutil.Process(result[1]).kill())

    with open_pool(Options(offline=True), cluster.address) as remote:
        nodes, _, episodes = zip(*remote.spread(where_and_what, jobs, kill_one), strict=True)
    assert list(episodes) == pool.episodes(jobs)
    assert {episode.score // 100 for episode in episodes} == {0, 1, 2}
    assert killed and len(set(nodes) - {"driver"}) == 2 and nodes.count("driver") <= 4


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["train hurdles --iterations 1", "laya distill hurdles", "measure hurdles --episodes 8"]
)
def test_each_command_works_on_the_cluster(cluster, words):
    game = hurdles(seconds=3)
    game.history.save(policy(rules=hurdles_rules(12 if "train" in words else 6)), Record(), activate=True)
    command = [sys.executable, "-m", "ibgamer", *words.split(), "--cluster", cluster.address]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {"train": "Kept as v2", "laya": ".onnx", "measure": "Alive at 3 s: 8."}[words.split()[0]] in done.stdout


def test_a_wrong_address_fails_at_once(cli):
    hurdles()
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        silent = f"127.0.0.1:{reserved.getsockname()[1]}"
        for address, status, words in [("head node", 2, "HOST:PORT"), (silent, 1, "No cluster answers")]:
            ran = cli("measure", "hurdles", "--engine", "random", "--cluster", address)
            assert ran.status == status and words in ran.err


def test_a_client_address_without_rays_client_says_what_to_install(cli, monkeypatch):
    hurdles()
    monkeypatch.setattr("ibgamer.cluster.driver.find_spec", lambda _: None)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        ran = cli(
            "measure", "hurdles", "--engine", "random", "--cluster", f"ray://127.0.0.1:{reserved.getsockname()[1]}"
        )
    assert ran.status == 2 and "ray[client]" in ran.err
