"""The web UI: a server that is thin over the functions of the command line, and the page that calls it."""
