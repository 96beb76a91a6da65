"""A slow model of a store, in plain Python. It shares no code with the package."""

from fractions import Fraction
from hashlib import blake2b
from itertools import combinations
from math import sqrt

MASK = 2**64 - 1


def seed(key, salt, dimensions, nonzeros):
    """The seed's nonzero coordinates, as {place: sign}."""
    state = int.from_bytes(blake2b(f"{salt}\0{key}".encode(), digest_size=8).digest(), "little")
    places = {}
    while len(places) < nonzeros:
        state = (state + 0x9E3779B97F4A7C15) & MASK
        x = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & MASK
        x = ((x ^ x >> 27) * 0x94D049BB133111EB) & MASK
        x ^= x >> 31
        places.setdefault((x >> 32) * dimensions >> 32, 1 if len(places) < nonzeros // 2 else -1)
    return places


def pair(a, b):
    return frozenset((a, b))


class Model:
    """A dictionary as sets: its terms, and its pairs of each family."""

    def __init__(self):
        self.terms = set()
        self.pairs = {"synonym": set(), "related": set(), "antonym": set()}

    def add(self, family, terms):
        self.terms |= set(terms)
        self.pairs[family] |= {pair(a, b) for a, b in combinations(terms, 2)}

    def remove(self, families, terms):
        for family in families:
            self.pairs[family] -= {pair(a, b) for a, b in combinations(terms, 2)}

    def remove_term(self, term):
        self.terms.discard(term)
        self.pairs = {f: {p for p in pairs if term not in p} for f, pairs in self.pairs.items()}

    def rename(self, old, new):
        self.terms = self.terms - {old} | {new}
        self.pairs = {
            family: {p - {old} | {new} if old in p else p for p in pairs}
            for family, pairs in self.pairs.items()
        }

    def relation(self, a, b):
        families = ("antonym", "synonym", "related")
        return next((family for family in families if pair(a, b) in self.pairs[family]), None)

    def cliques(self):
        complete = [()]
        for term in sorted(self.terms):
            complete += [
                (*clique, term)
                for clique in complete
                if all(self.relation(term, other) in ("synonym", "related") for other in clique)
            ]
        sets = [set(clique) for clique in complete]
        return {c for c in complete if c and not any(set(c) < other for other in sets)}

    def profiles(self):
        cliques = self.cliques()

        def shared(i, j):
            return sum(i in clique and j in clique for clique in cliques)

        weight = {j: max(1, 18 - (shared(j, j).bit_length() - 1)) for j in self.terms}
        return {
            i: {
                j: value
                for j in self.terms
                if (value := weight[j] * (shared(i, j) - 2 * (self.relation(i, j) == "antonym")))
            }
            for i in self.terms
        }


def cosine(p, q):
    dot = sum(value * q.get(j, 0) for j, value in p.items())
    return dot / sqrt(sum(v * v for v in p.values()) * sum(v * v for v in q.values()))


def vector(profile, salt, dimensions, nonzeros):
    total = [0] * dimensions
    for term, value in profile.items():
        for place, sign in seed(term, salt, dimensions, nonzeros).items():
            total[place] += sign * value
    peak = max(map(abs, total))
    return bytes(round(Fraction(127 * value, peak)) & 0xFF for value in total)
