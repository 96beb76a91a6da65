"""Nearword beside its peers, in one run. Each subject is a module with `run(args)`."""
