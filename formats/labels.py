"""The words that thesauri use for relations and parts of speech, in all their languages."""

import re

from nearword.models.entries import Kind, Relation

_RELATION_WORDS: dict[Relation, str] = {
    "synonym": "synonym, synonyms, синоним, sinônimo, див.",
    # `antï¿½nimo` is how the Spanish file itself spells `antónimo`.
    "antonym": "antonym, antonyms, opposite, antonyme, antonim, antònim, antónimo, antônimo, "
    "antï¿½nimo, ant\ufffdnimo, antonimo, antonymum, ant, ant., gegenteil, gegenwort, антоним, "
    "антонім, andheiti, protipomenka",
    "broader": "generic term, broader, broader term, hypernym, oberbegriff, overbegreb, "
    "pojęcie nadrzędne, yfirheiti, nadpomenka, hiperònim, kategória, kat.",
    "narrower": "narrower, narrower term, hyponym, unterbegriff, underbegreb, pojęcie podrzędne, "
    "undirheiti, podpomenka, hipònim",
    "similar": "similar, similar term, сходный термин",
    "see_also": "see also, see_also, пор., див. ще",
    "related": "related, related term, связанный термин, névnap",
}
RELATION_OF: dict[str, Relation] = {
    word: relation for relation, words in _RELATION_WORDS.items() for word in words.split(", ")
}
_INVERSES: dict[Relation, Relation] = {"broader": "narrower", "narrower": "broader"}

_POS_WORDS = {
    "noun": "noun nouns n nom s subst substantiv substantivo sustantivo sostantivo m f "
    "sam podst lietv същ сущ اسم مصدر ना",
    "verb": "verb verbs v vb verbe verbo tr intr prnl gl slov гл فعل क्रिया अक्रि सक्रि कक्रि प्रेक्रि",
    "adjective": "adjective adjectives adj a adjectif adjektiv adjetivo adxectivo aggettivo agg "
    "prid příd прил वि",
    "adverb": "adverb adverbs adv r adverbe adverbio advérbio avverbio avv prisl přísl нар क्रियो",
}
_POS_OF = {word: pos for pos, words in _POS_WORDS.items() for word in words.split()}
# Gender, number and valency, which follow a part of speech and don't change it.
_QUALIFIERS = re.compile("feminino|masculino|plural|(in)?transitivo|pronominal|jm|fig")
_MINOR_POS = re.compile("interj|prep|conj|pron|num")


def kind_of(relation: Relation) -> Kind:
    """The kind of entry that gives a headword targets in this relation."""
    return "list" if relation == "synonym" else "antonym" if relation == "antonym" else "related"


def inverse(relation: Relation) -> Relation:
    """What the terms of an entry are to its targets."""
    return _INVERSES.get(relation, relation)


def part_of_speech(text: str) -> str | None:
    """`Adjectif Nom` as `adjective,noun`. Other parts of speech stay, in lower case."""
    if text.strip().lower() == "proper noun":
        return "noun"
    words = (word.rstrip(".") for word in re.split(r"[\s,;/]+", text.lower()))
    kept = (word for word in words if word.strip("-?") and not _QUALIFIERS.fullmatch(word))
    return (
        ",".join(dict.fromkeys(_POS_OF.get(word.partition(".")[0], word) for word in kept)) or None
    )


def is_part_of_speech(text: str) -> bool:
    """Whether `text` starts with a part of speech that we know."""
    first = (part_of_speech(text) or "").partition(",")[0]
    return first in _POS_WORDS or _MINOR_POS.match(first) is not None
