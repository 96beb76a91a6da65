"""A term's senses, stated or clustered, with their cohorts (Tables 3, 6 and 7 of the paper)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np

from nearword.engine.ragged import Floats, Ints, among, distinct
from nearword.engine.space import senses as grouping
from nearword.engine.space.algebra import Matrix, rounded
from nearword.engine.space.clustering import Linkage
from nearword.engine.space.profiles import ANTONYM
from nearword.engine.synonyms.senses import StatedSense
from nearword.models import limits
from nearword.models.checks import checked_between, checked_choice
from nearword.models.errors import InputError, LimitError
from nearword.models.parts import pos_bits
from nearword.models.results import Sense
from nearword.models.terms import term_key
from nearword.store.queries.lexicon import Lexicon
from nearword.store.queries.lookup import key_of, several, term_ids
from nearword.store.queries.ranking import commonest_first, offensive_ids, rarity
from nearword.store.queries.spaces import space_of
from nearword.store.queries.stated_senses import shown, stated_senses
from nearword.store.queries.synonyms import labels_shown

# The order of a stated sense's terms: first those that could replace the word.
_CLOSENESS = ("synonym", "similar", "broader", "see_also", "related", "narrower")
_CORE = 8  # Terms of a stated sense that its cohort is measured from.
# Fewer can't outvote their own other meanings (`tip` brings `gratuity` to the verb `bank`), so
# their cohort keeps only terms that the dictionary pairs with the word.
_SURE_CORE = 3


class Options(NamedTuple):
    method: str = "exact"
    threshold: float | None = None
    linkage: Linkage = "average"
    offensive: bool = False


class Found(NamedTuple):
    """A sense, with the ids of its `terms` and of its `cohort`."""

    sense: Sense
    terms: list[int]
    cohort: list[int]


@dataclass(slots=True)
class _Group:
    number: int
    rows: Ints  # Its places among the word's members, in the order to show.
    name: str
    stated: StatedSense | None


def senses(
    lexicon: Lexicon, term: int, without: str | Iterable[str], options: Options
) -> list[Found]:
    checked_choice(options.linkage, get_args(Linkage), "linkage")
    if options.threshold is not None:
        checked_between(options.threshold, 0, 1, "threshold")
    word = _Word(lexicon, term, options)
    groups = word.groups()
    subtracted = word.subtracted(groups, several(without))
    return word.described([group for at, group in enumerate(groups) if at not in subtracted])


class _Word:
    """A term with its members: the linked terms that its senses are made of."""

    def __init__(self, lexicon: Lexicon, term: int, options: Options) -> None:
        self._lexicon, self._term, self._options = lexicon, term, options
        self._norms = norms = lexicon.norms()
        cells = lexicon.profiles(np.array([term])).cells
        self._paired = cells["term"].astype(np.int64)
        linked = self._paired[cells["relation"] > ANTONYM]
        if len(linked) > limits.QUERY_TERMS:
            raise LimitError(
                f'"{lexicon.spellings(np.array([term]))[0]}" has {len(linked):,} links; '
                f"the limit on terms to cluster is {limits.QUERY_TERMS:,}."
            )
        if not options.offensive and (
            unfit := offensive_ids(lexicon, norms, [term], linked.tolist())
        ):
            linked = linked[[id not in unfit for id in linked.tolist()]]
        # In this order, so that ties go to the commoner word and fall alike in any store.
        self._members = np.array(commonest_first(lexicon, linked), np.int64)
        profiles = lexicon.profiles(np.append(self._members, term))
        self._space = space_of(lexicon, self._norms, profiles, options.method)
        self._spellings = lexicon.spellings(self._members)

    def groups(self) -> list[_Group]:
        """The stated senses in their order, and then the clusters of what they leave."""
        _, threshold, linkage, offensive = self._options
        row_of = {id: row for row, id in enumerate(self._members.tolist())}
        stated = []
        if threshold is None and linkage == "average":  # Any other asks for clusters.
            every = stated_senses(self._lexicon, self._term)
            if not _is_one_list([sense for sense in every if sense.stated]):
                stated = [sense for sense in shown(every, offensive) if sense.stated]
                stated = [sense for sense in stated if not row_of.keys().isdisjoint(sense.members)]
        threshold = grouping.THRESHOLDS[linkage] if threshold is None else threshold
        seeds = [_in_order(sense, row_of) for sense in stated]
        grouped = grouping.grouped(len(row_of), seeds, self._between, threshold, linkage)
        found = [np.array(rows) for rows in grouped]
        groups = [_Group(at + 1, found[at], sense.name, sense) for at, sense in enumerate(stated)]
        taken = {sense.name for sense in stated}
        for rows in found[len(stated) :]:
            centrality = rounded(self._space.rows.take(rows).dot(self._space.rows.centroid(rows)))
            links = self._norms.links[self._members[rows]]
            name = self._spellings[rows[grouping.most_telling(centrality, links)]]
            name = f"{name} {len(groups) + 1}" if name in taken else name
            order = (-centrality).argsort(kind="stable")
            groups.append(_Group(len(groups) + 1, rows[order], name, None))
        return groups

    def subtracted(self, groups: list[_Group], texts: Sequence[str]) -> set[int]:
        """The places of the groups that the texts name: as their names, or else as terms."""
        if not texts:
            return set()
        named = {term_key(group.name): at for at, group in reversed([*enumerate(groups)])}
        exactly = {group.name: at for at, group in enumerate(groups)}
        if all(key_of(text) in named for text in texts):
            return {exactly.get(text, named[key_of(text)]) for text in texts}
        terms = set(term_ids(self._lexicon, texts).tolist())
        if self._term in terms:
            (word,) = self._lexicon.spellings(np.array([self._term]))
            raise InputError(f'Nothing is left of "{word}" without "{word}". Name a sense of it.')
        members = [set(self._members[group.rows].tolist()) for group in groups]
        found = grouping.named_by(terms, members, [_synonyms(group) for group in groups])
        if (outside := sorted(terms.difference(*members))) and groups:
            profiles = self._lexicon.profiles(np.append(self._members, outside))
            rows = space_of(self._lexicon, self._norms, profiles, self._options.method).rows
            others = rows.take(slice(len(self._members), None))
            closeness = np.array([others.dot(rows.centroid(group.rows)) for group in groups])
            found = found.union(*map(grouping.near_to, closeness.T))
        return found

    def described(self, groups: list[_Group]) -> list[Found]:
        if not groups:
            return []
        lexicon, offensive = self._lexicon, self._options.offensive
        cohorts = self._cohorts(groups)
        ids = distinct(self._members, *(ids for ids, _ in cohorts))
        names = lexicon.name_map(ids)
        unfit = offensive_ids(lexicon, self._norms, [self._term], ids.tolist())
        rarities = dict(zip(ids.tolist(), rarity(self._norms, ids).tolist(), strict=True))

        def ranked(ids: Ints, scores: Floats) -> list[tuple[float, float, object, int]]:
            pairs = zip(ids.tolist(), (-scores).tolist(), strict=True)
            kept = (pair for pair in pairs if offensive or pair[0] not in unfit)
            return sorted((minus, rarities[id], names[id], id) for id, minus in kept)

        result = []
        for group, cohort in zip(groups, cohorts, strict=True):
            terms, near = self._members[group.rows].tolist(), ranked(*cohort)
            around, stated = [id for *_, id in near], group.stated or StatedSense(None)
            sense = Sense(
                tuple([names[id][1] for id in terms]),
                tuple([names[id][1] for id in around]),
                tuple([-minus for minus, *_ in near]),
                group.number,
                group.name,
                stated.pos or self._pos(terms),
                stated.definition,
                labels_shown(stated.labels, stated.offensive),
                stated.stated,
                stated.offensive or unfit.issuperset(terms),
                tuple(names[id][1] for id in dict.fromkeys(terms + around) if id in unfit),
            )
            result.append(Found(sense, terms, around))
        return result

    def _between(self) -> Matrix:
        """Every member shares the head word, which says nothing of which sense it is in."""
        return self._space.rows.similarities_without(self._space.axis(self._term))[:-1, :-1]

    def _cohorts(self, groups: list[_Group]) -> list[tuple[Ints, Floats]]:
        cores = [group.rows[: _core_size(group)] for group in groups]
        cohorts = self._space.cohorts(cores, grouping.COHORT_SIMILARITY)
        for at, (group, (ids, scores)) in enumerate(zip(groups, cohorts, strict=True)):
            if group.stated:
                fit = self._norms.parts[ids] & pos_bits(group.stated.pos) > 0
                if len(cores[at]) < _SURE_CORE:
                    fit &= among(ids, self._paired)
                cohorts[at] = ids[fit], scores[fit]
        return cohorts

    def _pos(self, terms: list[int]) -> str | None:
        parts = self._norms.parts
        return grouping.part_of_speech(int(parts[self._term]), parts[terms])


def _is_one_list(stated: list[StatedSense]) -> bool:
    """Some thesauri give a headword one list, with all its senses mixed."""
    ties = stated[0].ties if len(stated) == 1 and not stated[0].definition else []
    return any(tie.record["kind"] == "list" for tie in ties)


def _in_order(sense: StatedSense, row_of: dict[int, int]) -> list[int]:
    ranked = sorted(
        (_CLOSENESS.index(member.relation), -member.strength, row_of[id])
        for id, member in sense.members.items()
        if id in row_of
    )
    return [row for *_, row in ranked]


def _core_size(group: _Group) -> int:
    """How many of its first terms a cohort is measured from. Narrower ones point every way."""
    if not group.stated:
        return len(group.rows)
    close = sum(member.relation != "narrower" for member in group.stated.members.values())
    return min(close, _CORE) or _CORE


def _synonyms(group: _Group) -> set[int]:
    members = group.stated.members if group.stated else {}
    return {id for id, member in members.items() if member.relation == "synonym"}
