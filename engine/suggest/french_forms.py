"""French paradigms where no morphological dictionary is imported.

Endings propose each form, and simplemma's table confirms it. The tags are those of Grammalecte's
Hunspell dictionary, so that both sources read alike. A form that stays in doubt is left out.
"""

import re
from collections.abc import Iterator, Sequence

from nearword.engine.english.irregular import words
from nearword.engine.lookup.languages import lemma_table
from nearword.engine.suggest.paradigms import Paradigm

Forms = Iterator[tuple[str, str]]

PERSONS = ("1sg", "2sg", "3sg", "1pl", "2pl", "3pl")
_FEMININE = re.compile(
    r".+(?:[tsxg]ion|nion|aison|[^t]té|tié|[ae]n[cs]e|ette|elle|ude|[^a]ure|esse|ise|ade|[^u]ie|ine"
    r"|ière|euse|trice|ille|onne|enne|aine|ue(?<![gq]ue)|[dfglnprtv]ée|[^nea]deur|nte|tte|sse|[^r]che)"
)
_MASCULINE = re.compile(
    r".+(?:[^aeinorés]|ai|oi|..age|isme|[^o]n|[^is]on|[eio]r|teur|[^t]é|ème|ège|[aoèu]s|[cgmprt]s)"
)
_FEMININE_ANYWAY = words(
    """image plage eau peau fin main faim soif nuit mort dent forêt part plupart dot loi foi paroi
    voix croix noix paix toux vertu tribu clé clef mer tour façon leçon rançon hauteur lenteur
    pesanteur senteur crème moitié fois oasis chose vie idée"""
)
_MASCULINE_ANYWAY = words(
    """côté été comité traité comté pâté doigté député bastion silence squelette murmure mercure
    augure stade grade génie incendie domaine patrimoine magazine capitaine cimetière derrière
    arrière portefeuille apogée trophée reproche dimanche homme monde temps problème système"""
)
_FEMININES = (
    *(("eau", "elle"), ("vieux", "vieille"), ("eux", "euse"), ("oux", "ouse"), ("oux", "ouce")),
    *(("aux", "ausse"), ("teur", "trice"), ("eur", "euse"), ("er", "ère"), ("et", "ète")),
    *(("ef", "ève"), ("f", "ve"), ("ec", "èche"), ("c", "che"), ("c", "que"), ("g", "gue")),
    *(("ou", "olle"), ("gu", "guë"), ("l", "lle"), ("n", "nne"), ("t", "tte"), ("s", "sse")),
    *(("ais", "aîche"), ("", "e")),
)
# The third group, by the infinitive's ending. Then what replaces that ending: in the present with
# `je` and `il`; before `-ons`, `-ent` and the subjunctive's `-e`; in the future; in the simple
# past before `-t`; and in the participle. `?` is a form that we don't make.
_THIRD_GROUP = """
prendre prends prend pren prenn prenn prendr pri pris
indre ins int ign ign ign indr igni int
soudre sous sout solv solv solv soudr solu ?
oudre ? ? ? ? ? oudr ? ?
dre ds d d d d dr di du
mettre mets met mett mett mett mettr mi mis
battre bats bat batt batt batt battr batti battu
rompre romps rompt romp romp romp rompr rompi rompu
aincre aincs ainc ainqu ainqu ainqu aincr ainqui aincu
connaître connais connaît connaiss connaiss connaiss connaîtr connu connu
paraître parais paraît paraiss paraiss paraiss paraîtr paru paru
naître nais naît naiss naiss naiss naîtr naqui né
ccroître ccrois ccroît ccroiss ccroiss ccroiss ccroîtr ccru ccru
faire fais fait fais ? fass fer fi fait
traire trais trait tray trai trai trair ? trait
laire lais laît lais lais lais lair lu lu
taire tais tait tais tais tais tair tu tu
croire crois croit croy croi croi croir cru cru
boire bois boit buv boiv boiv boir bu bu
crire cris crit criv criv criv crir crivi crit
rire ris rit ri ri ri rir ri ri
maudire ? ? ? ? ? maudir maudi maudit
dire dis dit dis dis dis dir di dit
lire lis lit lis lis lis lir lu lu
suffire suffis suffit suffis suffis suffis suffir suffi suffi
nuire nuis nuit nuis nuis nuis nuir nuisi nui
luire luis luit luis luis luis luir ? lui
uire uis uit uis uis uis uir uisi uit
suivre suis suit suiv suiv suiv suivr suivi suivi
vivre vis vit viv viv viv vivr vécu vécu
nclure nclus nclut nclu nclu nclu nclur nclu ?
clure clus clut clu clu clu clur clu clu
enir iens ient en ienn ienn iendr in enu
quérir quiers quiert quér quièr quièr querr qui quis
courir cours court cour cour cour courr couru couru
mourir meurs meurt mour meur meur mourr mouru mort
vrir vre vre vr vr vr vrir vri vert
frir fre fre fr fr fr frir fri fert
ueillir ueille ueille ueill ueill ueill ueiller ueilli ueilli
vêtir vêts vêt vêt vêt vêt vêtir vêti vêtu
fuir fuis fuit fuy fui fui fuir fui fui
dormir dors dort dorm dorm dorm dormir dormi dormi
servir sers sert serv serv serv servir servi servi
tir s t t t t tir ti ti
cevoir çois çoit cev çoiv çoiv cevr çu çu
devoir dois doit dev doiv doiv devr du dû
mouvoir meus meut mouv meuv meuv mouvr mu mu
pouvoir peux peut pouv peuv puiss pourr pu pu
savoir sais sait sav sav sach saur su su
vouloir veux veut voul veul veuill voudr voulu voulu
valoir vaux vaut val val ? vaudr valu valu
prévoir prévois prévoit prévoy prévoi prévoi prévoir prévi prévu
pleuvoir ? pleut pleuv ? pleuv pleuvr plu plu
pourvoir pourvois pourvoit pourvoy pourvoi pourvoi pourvoir pourvu pourvu
avoir ? ? ? ? ? aur eu eu
voir vois voit voy voi voi verr vi vu
aller vais va all ? aill ir ? allé
"""
_CLASSES = [row.split() for row in _THIRD_GROUP.strip().splitlines()]
# The infinitives' endings that each ending of a present singular or a participle may stand for.
_INFINITIVES = {
    ending: [row[0] for row in _CLASSES if ending in (*row[1:3], row[-1])]
    for own in _CLASSES
    for ending in (*own[1:3], own[-1])
    if ending[1:]
}
_NOT_SECOND_GROUP = re.compile("(?:res)?sortir|partir")  # Each has a rare twin that is.


def guessed(key: str, parts: Sequence[str]) -> list[Paradigm]:
    """One for each part of speech. With none named, the word's own forms say which it may have."""
    infinitive = key.endswith(("er", "ir", "ïr", "re"))
    verb = list(_verb(key)) if infinitive and (not parts or "verb" in parts) else []
    if not parts:
        conjugated = any(_is_form(form, key) for form, tags in verb if tags.startswith("iimp"))
        adverb = key.endswith("ment") and not _is_form(f"{key}s", key)
        parts = ["verb"] if conjugated else ["adverb"] if adverb else ["noun", "adjective"]
    found = {
        "verb": lambda: Paradigm("verb", frozenset(), verb),
        "noun": lambda: _noun(key),
        "adjective": lambda: Paradigm("adjective", frozenset(), list(_adjective(key))),
        "adverb": lambda: Paradigm("adverb", frozenset(), [(key, "")]),
    }
    return [found[pos]() for pos in parts if pos in found]


def possible_bases(word: str) -> list[str]:
    """simplemma gives a form one base, so `porte` is never of `porter`. These are its others."""
    bases = [re.sub(r"(?:e|es|ent|é|és|ée|ées|ant|ions|ez)$", "er", word)]
    bases.append(re.sub(r"(?:i|is|it|ie|ies)$", "ir", word))
    singular = word.removesuffix("s")
    bases += [singular, word.removesuffix("x"), re.sub("aux$", "al", word)]
    for masculine, feminine in _FEMININES:
        if singular.endswith(feminine):
            bases.append(singular.removesuffix(feminine) + masculine)
    for stem in dict.fromkeys([word, singular, singular.removesuffix("e")]):
        for cut in range(len(stem)):
            bases += [stem[:cut] + ending for ending in _INFINITIVES.get(stem[cut:], ())]
    return [base for base in dict.fromkeys(bases) if base != word and len(base) > 2]


def _is_form(form: str, base: str) -> bool:
    return lemma_table("fr").get(form) == base


def _numbered(word: str, tags: str) -> Forms:
    if word.endswith(("s", "x", "z")):
        # A thesaurus may list a plural beside its singular: `pouvoirs`.
        yield word, f"{tags} {'pl' if _is_form(word, word[:-1]) and 'ppas' not in tags else 'inv'}"
        return
    table = lemma_table("fr")
    odd = (re.sub("ai?l$", "aux", word), re.sub("u$", "ux", word))
    plural = next((each for each in odd if each != word and each in table), f"{word}s")
    if word.endswith(("au", "al")) and plural not in table:
        plural = re.sub("l$", "u", word) + "x"
    yield word, f"{tags} sg"
    yield plural, f"{tags} pl"


def _feminine(word: str) -> str | None:
    table = lemma_table("fr")
    guesses = [word.removesuffix(old) + new for old, new in _FEMININES if word.endswith(old)]
    confirmed = (each for each in guesses if word in (table.get(each), table.get(f"{each}s")))
    if word.endswith(("é", "ant", "ent", "al", "i")):
        return f"{word}e"
    return next(confirmed, guesses[0] if word.endswith(("if", "eux", "ier", "el")) else None)


def _adjective(key: str) -> Forms:
    if key.endswith("e"):
        yield from _numbered(key, "epi")
        return
    yield from _numbered(key, "mas")
    if feminine := _feminine(key):
        yield from _numbered(feminine, "fem")


def gender_by_ending(key: str) -> str:
    """Empty if the ending tells none."""
    participle = key.endswith("é") and f"{key[:-1]}er" in lemma_table("fr")
    if key in _FEMININE_ANYWAY or key in _MASCULINE_ANYWAY:
        return "fem" if key in _FEMININE_ANYWAY else "mas"
    if _FEMININE.fullmatch(key):
        return "" if participle else "fem"
    return "mas" if _MASCULINE.fullmatch(key) else ""


def _noun(key: str) -> Paradigm:
    gender = gender_by_ending(key)
    forms = list(_numbered(key, gender))
    if gender != "fem" and (feminine := _feminine(key)) and _is_form(feminine, key):
        forms = [*_numbered(key, "mas"), *_numbered(feminine, "fem")]
    return Paradigm("noun", frozenset(), forms)


def _tense(tense: str, stem: str, endings: str) -> Forms:
    soft = stem[:-1] + {"c": "ç", "g": "ge"}.get(stem[-1:], stem[-1:])  # `plaçons`, `mangeons`
    for person, ending in zip(PERSONS, endings.split(), strict=True):
        if ending != "?":
            yield (soft if ending[0] in "aoâ" else stem) + ending, f"{tense} {person}"


def _from_stems(plural: str, future: str, participle: str) -> Forms:
    """The forms that every verb makes alike. `plural` is the stem of `nous`."""
    yield from _tense("iimp", plural, "ais ais ait ions iez aient")
    yield from _tense("ipre", plural, "? ? ? ons ? ?")
    yield from (
        (form, "ppre") for form, _ in _tense("", plural, "ant ? ? ? ? ?") if form != "savant"
    )
    yield from _tense("ifut", future, "ai as a ons ez ont")
    yield from _tense("cond", future, "ais ais ait ions iez aient")
    yield from _numbered(participle, "ppas mas")
    yield from _numbered(participle.replace("û", "u") + "e", "ppas fem")


def _verb(key: str) -> Forms:
    yield key, "infi"
    stem, table = key[:-2], lemma_table("fr")
    if key.endswith("er") and key != "aller":
        forms = _first_group(stem, key)
    elif f"{stem}issait" in table and key.endswith("ir") and not _NOT_SECOND_GROUP.fullmatch(key):
        forms = _second_group(stem, key)
    else:
        forms = _third_group(key)
    yield from (each for each in forms if "?" not in each[0])


def _first_group(stem: str, key: str) -> Forms:
    """A stem may change before a silent ending: `mène`, `appelle`, `nettoie`."""
    changed = [
        re.sub("[eé]([^aeiouéy]|[bcdfgptv][lr]|ch|gn|[gq]u)$", r"è\1", stem),
        stem + stem[-1:],
    ]
    strong = future = stem
    if stem.endswith(("oy", "uy")):
        strong = stem[:-1] + "i"
        future = "?" if stem.endswith("envoy") else strong
    elif changed[0] != stem and "é" in stem[-3:] and not re.search("e.$", stem):
        strong = changed[0]
    elif changed[0] != stem:
        strong = future = next((each for each in changed if _is_form(f"{each}ent", key)), "?")
    yield from _from_stems(stem, f"{future}er", f"{stem}é")
    yield from _tense("ipre spre", strong, "e es e ? ? ent")
    yield from _tense("ipre", stem, "? ? ? ? ez ?")
    yield from _tense("spre", stem, "? ? ? ions iez ?")
    yield from _tense("ipsi", stem, "ai as a âmes âtes èrent")


def _second_group(stem: str, key: str) -> Forms:
    yield from _from_stems(f"{stem}iss", key, f"{stem}i")
    yield from _tense("ipre", stem, "is is it ? issez issent")
    yield from _tense("spre", stem, "isse isses isse issions issiez issent")
    yield from _tense("ipsi", stem, "is is it îmes îtes irent")


def _third_group(key: str) -> Forms:
    row = next((row for row in _CLASSES if key.endswith(row[0])), None)
    if not row or (row[0] == "tir" and not re.search("(?:[ms]en|pen|par|sor)tir$", key)):
        return
    start = key.removesuffix(row[0])
    first, third, plural, they, subjunctive, future, past, participle = (start + e for e in row[1:])
    yield from _from_stems(plural, future, participle)
    yield first, "ipre 1sg" if first.endswith(("e", "vais")) else "ipre 1sg 2sg"
    yield third, "ipre 3sg"
    if row[0] in ("faire", "aller"):
        yield start + {"faire": "font", "aller": "vont"}[row[0]], "ipre 3pl"
    yield f"{they}ent", "ipre 3pl"
    yield (
        f"{start}faites" if row[0] == "faire" else "dites" if key == "dire" else f"{plural}ez",
        "ipre 2pl",
    )
    yield from _tense("spre", subjunctive, "e es e ? ? ent")
    yield from _tense("ipsi", past, "s s t ? ? rent")
