"""Plays episodes on a Ray cluster. Its nodes need ibgamer and a browser, but no library and no network."""

from importlib.util import find_spec

from ibgamer.errors import InputError
from ibgamer.runtime import Options, Pool


def open_pool(options: Options, cluster: str | None) -> Pool:
    """On the cluster at that address, or else on this machine."""
    if cluster is None:
        return Pool(options)
    if not find_spec("ray"):
        raise InputError("A cluster needs Ray. Install it: pip install 'ibgamer[ray]'")
    from ibgamer.cluster.driver import ClusterPool

    return ClusterPool(options, cluster)
