"""The ways in: Python, the command line, HTTP and the language server."""
