"""Language codes, and the base forms that simplemma knows in each language."""

from collections.abc import Callable, Mapping
from functools import cache, partial

# simplemma's code for each of its languages, then the other ISO 639 codes that name it.
_CODES = """ar ara arb, bg bul, ca cat, cs ces cze, cy cym wel, da dan, de deu ger, el ell gre,
en eng, eo epo, es spa, et est ekk, fa fas per pes, fi fin, fr fra fre, ga gle, gd gla, gl glg,
gv glv, hbs hr hrv sr srp bs bos sh cnr, he heb iw, hi hin, hu hun, hy hye arm, id ind in,
is isl ice, it ita, ka kat geo, la lat, lb ltz, lt lit, lv lav lvs, mk mkd mac, ml mal,
ms msa may zsm, nb nob no nor, nl nld dut, nn nno, pl pol, pt por, ro ron rum mo, ru rus, se sme,
sk slk slo, sl slv, sq sqi alb als, sv swe, sw swa swh, tl tgl fil, tr tur, uk ukr"""
_CODE_OF = {other: row[0] for row in map(str.split, _CODES.split(",")) for other in row}


def language_code(tag: str | None) -> str | None:
    """One code for each language, whatever the tag's standard, script or region: `fra` is `fr`."""
    code = (tag or "").lower().replace("_", "-").partition("-")[0]
    return _CODE_OF.get(code, code) or None


@cache
def lemma_table(code: str | None) -> Mapping[str, str]:
    """The base of each form. It is empty for a language that simplemma lacks, and slow to load."""
    from simplemma.strategies.dictionaries import dictionary_factory as tables

    if code not in tables.SUPPORTED_LANGUAGES:
        return {}
    return tables.DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)


def lemmas(word: str, code: str | None) -> list[str]:
    """The bases of a word: as it is written, then with its first letter in the other case.

    In German, `Schloss` and `schloss` have different bases.
    """
    # simplemma would drop the other word of `l'école` or `dit-il`.
    if not (code and word) or "'" in word or not (lemmatize := _lemmatizer(code)):
        return []
    lower = word.lower()
    spellings = [lower, lower.capitalize()] if code == "de" else [lower]
    found = (lemmatize(each) for each in spellings[:: -1 if word.istitle() else 1])
    return [*{lemma: None for lemma in found if lemma.count("-") == word.count("-")}]


@cache
def _lemmatizer(code: str) -> Callable[[str], str] | None:
    """On a trie that simplemma caches on disk: a command can't spend a second on `lemma_table`."""
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy, TrieDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if code not in SUPPORTED_LANGUAGES:
        return None
    strategy = DefaultStrategy(dictionary_factory=TrieDictionaryFactory())
    return partial(Lemmatizer(lemmatization_strategy=strategy).lemmatize, lang=code)
