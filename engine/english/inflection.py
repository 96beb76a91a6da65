"""English inflection, both ways. Where the right form is in doubt, there is none."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from nearword.engine.english import irregular
from nearword.engine.english.irregular import DEGREES, PLURALS, VERBS, words

Form = Literal["base", "plural", "third", "past", "participle", "ing", "comparative", "superlative"]
Analysis = tuple[str, str, tuple[Form, ...]]  # A base, its part of speech, the forms it may be in.

PREPOSITIONS = words(
    """about above across after against along among around as at before behind below beneath beside
    between beyond by despite down during for from in inside into near of off on onto out outside
    over per since through throughout toward towards under until unto up upon via with within
    without"""
)
_AFTER_A_VERB = PREPOSITIONS | words(
    "a ahead an apart aside away back forth forward it one's oneself the to together"
)
_PREFIXED = re.compile("(fore|inter|mis|out|over|pre|re|under|un|up|with)(.{2,})")
_NOT_PREFIXED = words("relay resent")
_ONE_SYLLABLE = re.compile("(?:[^aeiou]|qu)*[aeiou][bdfgklmnprstvz]")
_LAST_SYLLABLE_STRESSED = re.compile(
    "(?:ad|com|e|o|per|re|sub|trans)mit|(?:con|de|in|pre|re|trans)fer|(?:con|in|oc|re)cur"
    "|(?:com|dis|ex|im|pro|re)pel|(?:con|decon|pa)trol|(?:be|for)get|(?:be|in|off|out|up)[ps][eu]t"
    "|abet|abhor|acquit|allot|annul|begin|deter|equip|excel|extol|forbid|format|kidnap|program"
    "|corral|degas|nonplus|rappel|rebel|rebut|regret"
)
_SELDOM_DOUBLED = re.compile(".*[ls]|ballot|benefit|bayonet|combat|hiccup|ricochet|rivet|target")
# One syllable, or two that end lightly.
_SHORT = re.compile(
    "y?(?:[^aeiouy]|qu)*(?:[aeiouy]|[aeo][aeiouy]|ie|ue$)(?:[^aeiouy]+e?)?(?<![^aeiou]le)"
    "|[^aeiouy]*[aeiou]+[^aeiouy]+y|simple|gentle|noble|humble|narrow|shallow|clever"
)
_NOT_BY_SUFFIX = words(
    "apt chic cross dire due fake fraught fun just key like live loath main prime prone real right "
    "chance first half last male next prior sole staid stray top void whole worth wrong"
) | {participle for _, participle in VERBS.values()}
_PLAIN_IN_ER = words(
    "austere bitter clever dapper eager earnest honest improper limber manifest meager modest "
    "proper queer sheer sinister slender sober somber tender dishonest immodest"
)
_NOT_COMPARED = words(
    "all any better best enough galore less least little many more most much only other own same "
    "several some such very worse worst"
)
_NOT_MEN = re.compile(".*human|(?:cai|cay|ger|otto|ro|sha|talis|dober|nor)man")
_COMPOUND_NOUN = re.compile("(.+?)(child|foot|knife|leaf|man|mouse|shelf|tooth|wife|wolf)")
_PLURAL_LOOK = re.compile(".*(?:[^siua']s|ae)")
_MASS_NOUN = re.compile(
    "(?!business|illness|likeness|weakness|.*witness).*ness"
    "|(?!mechanism|.*organism).*(?:al|[ntv])ism|.+(?:data|ware|wear)|(?:house|paper|team|guess)work"
)
_SINGULAR_IN_S = words("chaos cosmos ethos lens news pathos")


def _irregular_analyses() -> dict[str, list[Analysis]]:
    found: dict[str, list[Analysis]] = {
        "am": [("be", "verb", ("base",))],
        "are": [("be", "verb", ("base",))],
        "is": [("be", "verb", ("third",))],
        "were": [("be", "verb", ("past",))],
        "has": [("have", "verb", ("third",))],
    }
    for base, (past, participle) in VERBS.items():
        spellings: dict[Form, str] = {"base": base, "past": past, "participle": participle}
        for word in {past, participle}:
            forms = tuple(form for form, spelled in spellings.items() if spelled == word)
            found.setdefault(word, []).append((base, "verb", forms))
    found["got"] = [("get", "verb", ("past", "participle"))]
    for base, plural in PLURALS.items():
        found.setdefault(plural, []).append((base, "noun", ("plural",)))
    for base, (comparative, superlative) in DEGREES.items():
        pos = "adverb" if base in ("well", "badly") else "adjective"
        found.setdefault(comparative, []).append((base, pos, ("comparative",)))
        found.setdefault(superlative, []).append((base, pos, ("superlative",)))
    return found


_IRREGULAR = _irregular_analyses()
_BY_ENDING: dict[str, tuple[tuple[str, tuple[Form, ...]], ...]] = {
    "s": (("noun", ("plural",)), ("verb", ("third",))),
    "ed": (("verb", ("past", "participle")),),
    "ing": (("verb", ("ing",)),),
    "er": (("adjective", ("comparative",)), ("adverb", ("comparative",))),
    "est": (("adjective", ("superlative",)), ("adverb", ("superlative",))),
}
_ENDING = re.compile("(.{2,}?)(ed|ing|er|est|(?<!s)s)")


def analyses(word: str) -> list[Analysis]:
    """What a lower-case word could be a form of. Most of the bases are no words at all."""
    found = list(_IRREGULAR.get(word, ()))
    if (split := _PREFIXED.fullmatch(word)) and word not in _NOT_PREFIXED:
        found += [(split[1] + base, *rest) for base, *rest in _IRREGULAR.get(split[2], ())]  # type: ignore[misc]
    if word.endswith("men") and not found:
        found.append((word[:-2] + "an", "noun", ("plural",)))
    if split := _ENDING.fullmatch(word):
        for base in _stems(split[1], split[2]):
            found += [(base, pos, forms) for pos, forms in _BY_ENDING[split[2]]]
    return found


def _stems(stem: str, ending: str) -> Iterator[str]:
    if ending == "s":
        yield stem
        if stem.endswith("ie"):
            yield stem[:-2] + "y"
        elif stem.endswith(("se", "xe", "ze", "che", "she", "oe")):
            yield stem[:-1]
        return
    # `hoped` is not of `hop`, nor `seed` of `see`.
    if not _ONE_SYLLABLE.fullmatch(stem):
        yield stem
    if not (ending == "ed" and stem + "e" in VERBS and stem[-1] == "e"):
        yield stem + "e"
    if stem[-1] == stem[-2]:
        yield stem[:-1]
    elif stem[-1] == "i" and ending != "ing":
        yield stem[:-1] + "y"
    elif stem[-1] == "y" and ending == "ing":
        yield stem[:-1] + "ie"


def listed_forms(word: str, pos: str) -> tuple[Form, ...]:
    """Which forms `word` may be, when a dictionary lists it as irregular."""
    if pos == "noun":
        return ("plural",)
    if pos != "verb":
        return ("superlative",) if word.endswith("st") else ("comparative",)
    word = word.partition(" ")[0]
    if word.endswith(("ing", "s")):
        return ("ing",) if word[-1] == "g" else ("third",)
    return ("participle",) if word.endswith(("n", "ne")) else ("past", "participle")


def inflect(
    term: str, forms: Sequence[Form], listed: Collection[str] = (), british: bool = False
) -> str | None:
    """The one spelling that serves for all of `forms`. `listed` has the term's irregular forms."""
    spellings = {_inflect(term, form, listed, british) for form in forms}
    return spellings.pop() if len(spellings) == 1 else None


def is_plural(noun: str) -> bool:
    head = _noun_parts(noun)[1].lower()
    if head in irregular.SAME_IN_PLURAL or head in _SINGULAR_IN_S:
        return False
    return head in irregular.PLURAL_ONLY or bool(_PLURAL_LOOK.fullmatch(head))


def _inflect(term: str, form: Form, listed: Collection[str], british: bool) -> str | None:
    if form == "base":
        return term
    if not term[-1].isalpha():
        return None
    if form == "plural":
        return _plural(term, listed)
    if form in ("comparative", "superlative"):
        return _degree(term, form == "superlative")
    verb, space, rest = term.partition(" ")
    if rest and verb not in VERBS and rest.partition(" ")[0] not in _AFTER_A_VERB:
        return None  # `change state` inflects its first word, and `double cross` its last.
    if verb.rpartition("-")[2] in PREPOSITIONS and "-" in verb:
        return None
    spelled = _verb(verb, form, [each.partition(" ")[0] for each in listed], british)
    return spelled and spelled + space + rest


def _verb(verb: str, form: Form, listed: Collection[str], british: bool) -> str | None:
    prefix, root = _root(verb, listed)
    if form == "third":
        return {"be": "is", "have": "has"}.get(verb) or _with_s(verb, o_takes_e=True)
    if form != "ing" and root in VERBS:
        if verb == "be" and form == "past":
            return None  # It depends on the subject.
        if verb == "get" and british:
            return "got"
        return prefix + VERBS[root][form == "participle"]
    ending = "ing" if form == "ing" else "ed"
    if verb.endswith("ie") and form == "ing":
        return verb[:-2] + "ying"
    if verb.endswith("e"):
        keeps = verb.endswith(("ee", "oe", "ye")) or verb in ("be", "singe")
        return verb + ending if keeps and form == "ing" else verb[:-1] + ending
    if verb.endswith(("ic", "ac")):
        return verb + "k" + ending
    doubled = verb + verb[-1]
    if (
        _ONE_SYLLABLE.fullmatch(root)
        or _LAST_SYLLABLE_STRESSED.fullmatch(root)
        or _LAST_SYLLABLE_STRESSED.fullmatch(verb)
        or (british and re.fullmatch(".*[^aeiou][aei]l", verb))
        or (
            (doubled + "ed" in listed or doubled + "ing" in listed)
            and not _SELDOM_DOUBLED.fullmatch(verb)
        )
    ):
        return doubled + ending
    return verb + ending if form == "ing" else _y_to_i(verb) + ending


def _root(verb: str, listed: Collection[str]) -> tuple[str, str]:
    """`overtake` inflects as `take` does, but `behave` not as `have`."""
    if verb in VERBS or verb in _NOT_PREFIXED:
        return "", verb
    if "-" in verb:
        prefix, hyphen, root = verb.rpartition("-")
        return prefix + hyphen, root
    if (split := _PREFIXED.fullmatch(verb)) and split[2] in VERBS:
        return split[1], split[2]
    for cut in range(1, len(verb) - 2):
        prefix, root = verb[:cut], verb[cut:]
        if forms := VERBS.get(root):
            if root == forms[0]:  # No dictionary lists `typeset` as its own past.
                if cut > 3 and not any(each.endswith("ed") for each in listed):
                    return prefix, root
            elif any(prefix + each in listed for each in forms):
                return prefix, root
    return "", verb


def _noun_parts(term: str) -> tuple[str, str, str]:
    """What comes before a noun phrase's head, the head, and what follows: `point of view`."""
    if term.isalpha():
        return "", term, ""
    parts = re.split("([ -])", term)
    head = next((at - 2 for at in range(2, len(parts) - 1, 2) if parts[at] in PREPOSITIONS), None)
    head = len(parts) - 1 if head is None else head
    return "".join(parts[:head]), parts[head], "".join(parts[head + 1 :])


def _plural(term: str, listed: Collection[str]) -> str | None:
    before, head, after = _noun_parts(term)
    word = head.lower()
    if head.isupper():
        return f"{before}{head}s{after}"
    if word in irregular.SAME_IN_PLURAL or word.endswith("fish") or is_plural(word):
        return None if word.endswith("ics") else term
    if word in irregular.UNCOUNTABLE or word in _SINGULAR_IN_S or not word:
        return None
    if _MASS_NOUN.fullmatch(word):
        return None
    if before and word in PREPOSITIONS:  # `passers-by`, but `grown-ups`.
        return next(iter(listed), None)
    own = [_noun_parts(each)[1] for each in listed]
    if word in PLURALS:
        plural = PLURALS[word]
    elif (split := _COMPOUND_NOUN.fullmatch(word)) and not _NOT_MEN.fullmatch(word):
        plural = split[1] + PLURALS[split[2]]
    elif word.endswith(("sis", "xis")):
        plural = word[:-2] + "es"
    elif own and (word.endswith(("us", "on", "f", "fe", "ix", "z", "is"))):
        plural = max(own, key=lambda each: (each.endswith("s"), each))
    elif word.endswith("o") and word + "es" in own:
        plural = word + "es"
    elif word.endswith(("stomach", "arch", "epoch")) and word not in ("arch", "march", "search"):
        plural = word + "s"
    else:
        plural = _with_s(word, o_takes_e=False)
    return before + head[0] + plural[1:] + after


def _degree(term: str, most: bool) -> str | None:
    if term in DEGREES:
        return DEGREES[term][most]
    compared = term.endswith(("er", "est")) and term not in _PLAIN_IN_ER
    if (
        compared
        or term in _NOT_COMPARED
        or (term in PREPOSITIONS and term != "near")
        or " " in term
    ):
        return None
    by_suffix = _SHORT.fullmatch(term) and term.isalpha() and term not in _NOT_BY_SUFFIX
    if not by_suffix or re.fullmatch("(?!early|ugly|jolly|silly|holy).{3,}ly|.{2,}ed", term):
        return f"{'most' if most else 'more'} {term}"
    if _ONE_SYLLABLE.fullmatch(term):
        term += term[-1]
    stem = term if term in ("shy", "sly", "spry", "wry") else _y_to_i(term).removesuffix("e")
    return stem + ("est" if most else "er")


def _with_s(word: str, o_takes_e: bool) -> str:
    if word.endswith("z") and _ONE_SYLLABLE.fullmatch(word):
        return word + "zes"
    if word.endswith(("s", "x", "z", "ch", "sh")) or (o_takes_e and re.search("[^aeiou]o$", word)):
        return word + "es"
    stem = _y_to_i(word)
    return word + "s" if stem == word else stem + "es"


def _y_to_i(word: str) -> str:
    return word[:-1] + "i" if re.search("(?:[^aeiou]|qu)y$", word) else word
