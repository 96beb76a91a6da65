"""Which labels and words make a term or a sense unfit to offer unasked."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

OFFENSIVE = "offensive"  # The label of what is offensive, where no source has a word for it.

# The labels of wordnets, OpenThesaurus and LibreOffice's thesauri, with their abbreviations.
_LABEL = re.compile(
    r"\b(?:obscen|slur|disparag|offensi|derog|p[eé][jyi]ora|taboo|profan|racis[tm]|vulg"
    r"|wulg|вульг|derb\b|abwert|beleidig|diskriminier|rassist|schimpf|injuri|grossier|obsc[eè]n"
    r"|despect|depreci|peior|volg|spreg|obraźl|pogard|slabšal|nizko\b|hanliv|zhrub|nedsætt|nedsett"
    r"|nedsätt|ondsindet|niðrandi|durva\b|бран|груб|лайл|знев|презр)",
    re.IGNORECASE,
)


class _Taboo(NamedTuple):
    anywhere: frozenset[str]  # They spoil any phrase that holds them.
    alone: frozenset[str]  # They are harmless in `wild ass` or `pussy willow`.


def _taboo(anywhere: str, alone: str) -> _Taboo:
    return _Taboo(frozenset(anywhere.split()), frozenset(map(str.strip, alone.split(","))))


# Model-labelled. Many dictionaries label only some senses of these, and some have no labels at all.
_WORDS = {
    "en": _taboo(
        """apeshit arse arsehole asshole batshit blowjob bullshit chickenshit clusterfuck cocksucker
        cunt dickhead diddly-shit diddlyshit dipshit dogshit dumbass fuck fucked fucked-up
        fucker fuckhead fuckhole
        fucking fuckup horseshit jigaboo kike libtard mindfuck motherfucker motherfucking negress
        nigga nigger nigra piss pissed pisser pissing piss-up
        pussyfuck shit shite shithead shitless
        shitlist shitpost shitstorm shits shitter shittiness shitting shitty shitwork slut sluttish
        sluttishness twat wank wanker wetback whore whoredom whorehouse whoremaster whoremonger
        whoreson wog""",
        """ass, bitch, bitchery, bitchiness, bitchy, blackamoor, blow job, chinaman, cock sucking,
        coolie, cooly, dago, darkey, darkie, darky, fag, faggot, fagot, ginzo, half-caste, honkey,
        honkie, honky, injun, jack off, jap, jerk off, kaffir, mongoloid, mulatto, negro, negroid,
        octoroon, paki, picaninny, piccaninny, pickaninny, piece of ass, polack, poof, poofter,
        poove, pussy, quadroon, raghead, redskin, retardate, retarded, sheeny, shemale, shirtlifter,
        son of a bitch, spaz, spic, spik, squaw, towelhead, tranny, whitey, wop, yid""",
    ),
    "fr": _taboo(
        """bamboula bicot boche bougnoul bougnoule branleur branleuse chiant chiasse chier chierie
        chieur chinetoque chiotte chiottes con conard conasse conne connard connasse connerie
        couille couilles couillon couillonnade couillonner crouille déconner démerder enculé
        enculer emmerdant emmerde emmerdement emmerder emmerdeur emmerdeuse enfoiré foutre fiotte
        gonzesse gouine gouinasse grognasse lopette merde merder merdeux merdier merdique métèque
        moricaud nègre négresse négrillon négro niakoué niquer pédé pétasse poufiasse pouffiasse
        putain putasse pute rital roulure salope tafiole tantouse tantouze tarlouze travelo youpin
        youpine youtre s'emmerder""",
        "bite, chleuh, cul, garce, inverti, lope, mongolien, polack, romanichel, schleu",
    ),
    "de": _taboo(
        """arsch arschloch ficken fotze hurensohn itzig judensau kanake kanacke kümmeltürke mongo
        neger negerin nigger polacke scheiße scheißen schlampe schlitzauge schwuchtel spast spasti
        tunte wichsen wichser zigeuner zigeunerin""",
        "hure, mohr, nutte, votze, weibsbild, weibsstück",
    ),
}


@lru_cache(1 << 12)
def _offends(label: str) -> bool:
    return bool(_LABEL.search(label))


def offends(labels: Iterable[str]) -> bool:
    return any(map(_offends, labels))


def is_taboo(key: str, language: str | None) -> bool:
    """Whether a term is offensive whatever its labels say."""
    words = _WORDS.get(language or "")
    return bool(words and (key in words.alone or not words.anywhere.isdisjoint(key.split())))


def any_taboo(keys: list[str], language: str | None) -> bool:
    """`is_taboo` for a list of results, at the cost of one."""
    words = _WORDS.get(language or "")
    if words is None:
        return False
    return not (words.alone.isdisjoint(keys) and words.anywhere.isdisjoint(" ".join(keys).split()))
