"""The --cluster option."""

from importlib.util import find_spec

import click

from ibgamer.errors import InputError
from ibgamer.runtime import Options, Pool

cluster_option = click.option("--cluster", metavar="ADDRESS", help="Play the episodes on this Ray cluster.")


def open_pool(options: Options, cluster: str | None) -> Pool:
    if cluster is None:
        return Pool(options)
    if not find_spec("ray"):
        raise InputError("--cluster needs Ray. Install it: pip install 'ibgamer[ray]'")
    from ibgamer.cluster.driver import ClusterPool

    return ClusterPool(options, cluster)
