"""What in the file is ours, and how the user's SQL is kept from putting it out of step."""

VIEWS = frozenset(("terms", "links", "synonyms", "antonyms", "clique_members", "history"))
