"""A slow model of a store, in plain Python. It shares no code with the package."""

from fractions import Fraction
from hashlib import blake2b
from itertools import combinations, product, repeat
from math import ceil, sqrt
from typing import NamedTuple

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


class Claim(NamedTuple):
    family: str
    a: str
    b: str
    strength: int | None = None  # The product of the two terms' strengths, in 1024ths squared.
    one_way: bool = False
    own: bool = False

    @property
    def pair(self):
        return pair(self.a, self.b)


class Model:
    """A dictionary as its terms, the pairs that are claimed, and those that were removed."""

    def __init__(self):
        self.terms, self.claims, self.removed = set(), [], set()
        self.usage = True

    def state(self, family, terms, targets=(), strengths=(), **details):
        """Take in an entry."""
        self.terms |= {*terms, *targets}
        weighed = list(zip((*terms, *targets), strengths or repeat(None), strict=False))
        left, right = weighed[: len(terms)], weighed[len(terms) :]
        for (a, x), (b, y) in product(left, right) if targets else combinations(left, 2):
            if a != b:
                self.claims.append(Claim(family, a, b, x and x * y, **details))

    def standing(self, a, b):
        def is_removed(family):
            barring = ("synonym", "related") if family == "association" else (family,)
            return any((each, pair(a, b)) in self.removed for each in barring)

        present = {a, b} <= self.terms
        return [
            c for c in self.claims if present and c.pair == pair(a, b) and not is_removed(c.family)
        ]

    def families(self, a, b):
        return {claim.family for claim in self.standing(a, b)}

    def relation(self, a, b):
        order = ("antonym", "synonym", "related", *["association"] * self.usage)
        return next((family for family in order if family in self.families(a, b)), None)

    def says(self, family, a, b):
        ways = {(c.a if c.one_way else None) for c in self.standing(a, b) if c.family == family}
        return self.relation(a, b) == family and (None in ways or len(ways) == 2)

    def add(self, family, terms):
        if all(self.says(family, a, b) for a, b in combinations(terms, 2)):
            return
        self.state(family, terms, own=True)
        self.removed -= {(family, pair(a, b)) for a, b in combinations(terms, 2)}
        other = {"synonym": "related", "related": "synonym"}.get(family)
        if len(terms) == 2 and other in self.families(*terms):
            self.removed.add((other, pair(*terms)))

    def remove(self, families, terms):
        for a, b in combinations(terms, 2):
            standing = self.families(a, b)
            if "antonym" in standing and "antonym" in families:
                self.removed.add(("antonym", pair(a, b)))
            elif (links := {*families} - {"antonym"}) and standing & {*links, "association"}:
                self.removed |= {(family, pair(a, b)) for family in links}

    def remove_term(self, term):
        self.terms.discard(term)
        self.claims = [c for c in self.claims if not (c.own and term in c.pair)]
        for claim in self.claims:
            if term in claim.pair:
                self.removed.add((claim.family.replace("association", "related"), claim.pair))

    def rename(self, old, new):
        def moved(term):
            return new if term == old else term

        kept = [c for other in self.terms for c in self.standing(old, other)]
        self.terms = set(map(moved, self.terms))
        self.claims = [c._replace(a=moved(c.a), b=moved(c.b)) for c in self.claims]
        self.claims = [claim for claim in self.claims if claim.a != claim.b]
        self.removed = {(family, frozenset(map(moved, ends))) for family, ends in self.removed}
        for claim in kept:
            barring = ("synonym", "related") if claim.family == "association" else (claim.family,)
            self.removed -= {(each, frozenset(map(moved, claim.pair))) for each in barring}

    def links(self):
        pairs = combinations(self.terms, 2)
        return {pair(a, b) for a, b in pairs if self.relation(a, b) in ("synonym", "related")}

    def cliques(self):
        complete, links = [()], self.links()
        for term in sorted(self.terms):
            complete += [
                (*clique, term)
                for clique in complete
                if all(pair(term, other) in links for other in clique)
            ]
        sets = [set(clique) for clique in complete]
        return {c for c in complete if c and not any(set(c) < other for other in sets)}

    def profiles(self):
        cliques, links = self.cliques(), self.links()

        def shared(i, j):
            return sum(i in clique and j in clique for clique in cliques)

        def given(claims):
            total = sum(claim.strength or 0 for claim in claims) * self.usage
            return Fraction(ceil(Fraction(64 * total, 1024**2)), 64)

        def counts(claims):
            plain = any(c.strength is None for c in claims if c.family != "association")
            return plain or not self.usage

        def strength(i, j):
            if i == j:
                own = [self.standing(i, other) for other in self.terms if pair(i, other) in links]
                return shared(i, i) if all(map(counts, own)) else 1
            claims = self.standing(i, j)
            if antonyms := [claim for claim in claims if claim.family == "antonym"]:
                return -2 if counts(antonyms) else -given(antonyms)
            return given(claims) + shared(i, j) * counts(claims)

        weight = {j: max(1, 18 - (shared(j, j).bit_length() - 1)) for j in self.terms}
        return {
            i: {j: value for j in self.terms if (value := weight[j] * strength(i, j))}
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
    return bytes(round(127 * Fraction(value) / Fraction(peak)) & 0xFF for value in total)
