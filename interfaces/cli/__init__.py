"""The `nearword` command."""
