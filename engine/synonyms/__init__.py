"""Answers as a thesaurus gives them: a term's stated senses, and its synonyms in order."""
