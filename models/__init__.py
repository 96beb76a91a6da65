"""Tables, entries, results and errors. Imports nothing else of ours."""
