"""What a store holds, in forms that tests can compare."""


def synonyms(store):
    return {tuple(sorted(pair)) for pair in store.sql("SELECT term, synonym FROM synonyms")}


def vectors(store):
    return {term: store.vector(term).tobytes() for term in store.terms()}
