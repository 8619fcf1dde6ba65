"""Plays episodes on a Ray cluster. Its nodes need ibgamer and a browser, but no library and no network."""
