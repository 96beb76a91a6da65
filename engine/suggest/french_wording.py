"""A term put into a French sentence: its form, its agreement, and any elision before it."""

import re
from functools import cached_property

from nearword.engine.suggest import french_forms
from nearword.engine.suggest import french_words as closed
from nearword.engine.suggest.french import GENDERS, NUMBERS, FrenchPlace, Tags
from nearword.engine.suggest.paradigms import Paradigm
from nearword.engine.suggest.slot import Offer, Reading, Wording
from nearword.engine.suggest.tokens import APOSTROPHES, HYPHENS

# Grammalecte's code for a verb has a letter for each way to use it, as in `v1_itnq__a`.
_VERB_CODE = re.compile(r"v\d.(?P<alone>.)(?P<direct>.)(?P<indirect>.)(?P<reflexive>.)...")
_PRONOMINAL = re.compile("se |s'")
_INFINITIVE = re.compile(r"\w+(?:er|ir|[^aeiè]re|aire|[^o]ire)")
_PARTICIPLE = re.compile(r"\w+(?:(?<!it)é|ée)s?")
_NEW_GENDER = 0.5  # The fit of a noun whose determiner has to change.
_UNUSUAL_PLACE = 0.5


class FrenchSlot(FrenchPlace):
    def wording(self, reading: Reading, offer: Offer) -> Wording:
        head, space, rest = offer.term.partition(" ")
        found = self._forms(reading, head.lower(), offer) if reading.forms else []
        ready, fit, gender = bool(found) or not reading.forms, 1.0, None
        if found:
            form, tags = found[0]
            head = form if head.islower() else head[0] + form[1:]
            if reading.pos == "verb":
                ready = self._takes(reading, offer.term.partition(" ")[0], rest, tags)
            elif reading.pos == "noun":
                gender = _gender(form, found)
                ready, fit = self._agrees(reading, gender, tags, rest)
            else:
                head, ready, fit = self._placed(head, offer.term, rest)
        elif reading.pos == "adverb":
            known = self.paradigms.get(offer.term)
            ready = (
                any(each.pos == "adverb" for each in known)
                if known
                else bool(rest) or "adverb" in (offer.parts or ["adverb"])
            )
        ready &= head not in closed.FUNCTION_WORDS - closed.ADVERBS - closed.AVOIR - closed.ETRE
        ready &= self.is_phrase or not self.in_set_phrase(reading)
        word = self.cased(head + space + rest, reading.word.term)
        if self.sentence.gaps[self.span.last + 1] in HYPHENS:  # `dit-il`, but `déclare-t-il`.
            ready &= word[-1] in "tdsz"
        wording = Wording(word, self.span.start, self.span.end, ready=ready, fit=fit)
        return self._with_lead(wording, reading, gender) if ready else wording

    def corrected(self, word: str) -> Wording:
        return self._with_lead(super().corrected(word), None, None)

    def _forms(self, reading: Reading, head: str, offer: Offer) -> list[tuple[str, Tags]]:
        """The forms of a word that have the reading's tags, the best first."""
        wanted, found = set(reading.forms), []
        parts = [reading.pos or ""] if " " in offer.term else offer.parts
        for paradigm in self.paradigms_of(head, parts):
            if paradigm.pos == reading.pos:
                found += _matching(paradigm, wanted)
        if (
            reading.pos == "adjective" and not found
        ):  # Dictionaries list a participle as its verb's.
            found = _matching(french_forms.guessed(head, ["adjective"])[0], wanted) * (
                head[-1] == "é"
            )
        if reading.pos == "noun":
            # `actrice` asks for `comédienne`, but `maison` is no reason to make a noun feminine.
            derived = "fem" in wanted and self.typed.lower().rstrip("s") != reading.word.key.rstrip(
                "s"
            )
            return sorted(found, key=lambda each: ("fem" in each[1]) != derived)
        return found

    def _agrees(
        self, reading: Reading, gender: str | None, tags: Tags, rest: str
    ) -> tuple[bool, float]:
        """Whether a noun can stand here, and how well."""
        if (
            rest
            and reading.forms[1] == "pl"
            and rest.split()[0].rstrip("'") not in ("de", "à", "d", "en")
        ):
            return False, 1.0  # Its other words may have to agree too.
        if gender == reading.forms[0] or ("epi" in tags and not gender):
            return True, 1.0
        determiner = self.before[0]
        if determiner in closed.PLURAL_DETERMINERS or determiner in (
            "notre",
            "votre",
            "leur",
            "chaque",
        ):
            return not self._agreeing, _NEW_GENDER
        changeable = any(determiner in row for row in closed.SINGULAR_DETERMINERS)
        return bool(gender) and changeable and not self._agreeing, _NEW_GENDER

    @cached_property
    def _agreeing(self) -> bool:
        """Whether any word but its determiner may agree with the noun's gender."""
        if self.before[0] not in closed.DETERMINERS or self.before[1] in closed.GENDERED:
            return True
        if self.after[0] and self.after[0] not in closed.PREPOSITIONS | {"du", "des", "au", "aux"}:
            return True
        rest = self.sentence.words[self.span.last + 1 :]
        pronouns = closed.RELATIVES | {"il", "elle", "ils", "elles", "qu", "celui", "celle"}
        participles = [*self.sentence.words[: self.span.first][:1], *rest]  # `Située ici, la ville`
        return not (closed.ETRE | pronouns).isdisjoint(rest) or any(
            map(_PARTICIPLE.fullmatch, participles)
        )

    def _placed(self, form: str, term: str, rest: str) -> tuple[str, bool, float]:
        """An adjective's form here, whether it can stand here, and how well."""
        if not self.precedes_noun():
            return form, not rest, _UNUSUAL_PLACE if term in closed.BEFORE_VOWELS else 1.0
        if closed.starts_with_vowel(self.after[0]):
            form = closed.BEFORE_VOWELS.get(form, form)
        if term in closed.BEFORE_NOUNS:
            return form, True, 1.0
        return form, not rest and bool(closed.JUDGING.fullmatch(term)), _UNUSUAL_PLACE

    def _takes(self, reading: Reading, verb: str, rest: str, tags: Tags) -> bool:
        """Whether a verb allows the auxiliary, the pronouns and the complement that are here."""
        own, auxiliary = reading.word.key, self.governors[0]
        code = next(filter(None, map(_VERB_CODE.fullmatch, tags)), None)
        can = (
            {name for name, mark in code.groupdict().items() if mark != "_"}
            if code
            else set(_VERB_CODE.groupindex)
        )
        if self._reflexive:
            return "reflexive" in can and not rest and self._governs(verb, strict=False)
        if not can & {"alone", "direct", "indirect"}:
            return False
        complements = [word for word in self.after if word not in closed.ADVERBS]
        has_object = self.before[0] in closed.OBJECTS or complements[0] in closed.DETERMINERS - {
            "au",
            "aux",
        }
        if "ppas" in reading.forms:
            if auxiliary in closed.AVOIR:
                if verb in closed.WITH_ETRE and not (has_object and code and "direct" in can):
                    return False
            elif own in closed.WITH_ETRE:
                return verb in closed.WITH_ETRE and self._governs(verb)
            else:
                has_object = True  # A passive.
        if has_object:
            return (
                "direct" in can
                and not rest
                and (bool(code) or verb not in closed.WITH_ETRE)
                and self._governs(verb)
            )
        indirect = complements[0] in ("à", "au", "aux", "de", "d'") or self.before[0] == "lui"
        governed = self._complement is not None
        return self._governs(verb) and (
            governed or bool(can & {"alone", "indirect" if indirect else "alone"})
        )

    def _governs(self, verb: str, strict: bool = True) -> bool:
        if self._complement is None:
            return True
        return verb in closed.GOVERNING[self._complement] or not (strict or self._complement == "")

    @cached_property
    def _complement(self) -> str | None:
        """What leads to an infinitive or a clause after the verb, as a key of `GOVERNING`."""
        words = [word for word in self.after if word not in closed.ADVERBS]
        if words[0] in ("que", "qu'") and not {"ne", "n'"} & {*self.before[:3]}:
            return "que"
        link = {"de": "de", "d'": "de", "à": "à"}.get(words[0], "")
        verb = next(
            word
            for word in words[bool(link) :]
            if word not in closed.CLITICS - closed.DETERMINERS and word not in ("nous", "vous")
        )
        return (
            link
            if _INFINITIVE.fullmatch(verb) and verb not in closed.FUNCTION_WORDS - {"être", "avoir"}
            else None
        )

    @cached_property
    def _reflexive(self) -> bool:
        words = [
            word for word in self.governors if word not in closed.ETRE and word not in ("en", "y")
        ]
        pairs = {("me", "je"), ("m'", "je"), ("te", "tu"), ("nous", "nous"), ("vous", "vous")}
        subject = next(word for word in words[1:] if word not in ("ne", "n'"))
        return words[0] in closed.REFLEXIVES or (words[0], subject) in pairs

    def _with_lead(self, wording: Wording, reading: Reading | None, gender: str | None) -> Wording:
        """The word before, as the replacement's gender and first sound need it."""
        vowel, previous = closed.starts_with_vowel(wording.word), self.before[0]
        needed, length = previous, 1
        nominal = not reading or reading.pos in ("noun", "adjective")
        two = f"{self.before[1]} {previous}"
        rows = [row for row in closed.SINGULAR_DETERMINERS if two in row or previous in row]
        if rows and (nominal or previous in ("le", "la", "l'")):
            row = rows[0] if nominal else closed.SINGULAR_DETERMINERS[2]
            if two in row:
                previous, length = two, 2
            own = reading.forms[0] if reading and reading.forms else None
            genders = [GENDERS.index(g) for g in (gender, own) if g in GENDERS][:1]
            genders = genders or [at % 2 for at in range(4) if row[at] == previous]
            choices = {row[at + 2 * vowel] for at in genders}
            if len(choices) > 1:
                return wording._replace(ready=False)
            needed = choices.pop()
        elif previous in closed.ELIDED and not vowel:
            needed = closed.ELIDED[previous]
        elif vowel and previous in closed.ELIDED.values():
            needed = f"{previous[:-1]}'"
        elif vowel != closed.starts_with_vowel(self.typed):
            swaps = {b: a for a, b in closed.BEFORE_VOWELS.items()} | closed.BEFORE_VOWELS
            needed = (
                swaps.get(previous, previous)
                if "pl" not in (reading.forms if reading else ())
                else previous
            )
        if needed == previous:
            return wording
        return self._led_by(wording, needed, self.span.first - length)

    def _led_by(self, wording: Wording, lead: str, at: int) -> Wording:
        sentence = self.sentence
        if self.typed.isupper():
            lead = lead.upper()
        elif sentence.written[at][0].isupper():
            lead = lead[0].upper() + lead[1:]
        gap = sentence.gaps[self.span.first]
        space = "" if lead.endswith("'") else " " if gap in APOSTROPHES else gap
        return wording._replace(lead=self.curled(lead) + space, start=sentence.span(at, at).start)


def _matching(paradigm: Paradigm, wanted: set[str]) -> list[tuple[str, Tags]]:
    if paradigm.pos == "noun":  # A noun brings its own gender.
        wanted = wanted - {*GENDERS, "epi"}
    found = []
    for form, own in paradigm.forms:
        tags = paradigm.tags.union(own.split())
        if wanted <= tags.union(GENDERS * ("epi" in tags), NUMBERS * ("inv" in tags)):
            found.append((form, tags))
    return found


def _gender(noun: str, found: list[tuple[str, Tags]]) -> str | None:
    """Where a dictionary allows both, as for `part`, the ending says which is usual."""
    stated = {tag for form, tags in found if form == noun for tag in tags} & {*GENDERS, "epi"}
    if len(stated) > 1 or "epi" in stated:
        stated = {french_forms.gender_by_ending(noun.removesuffix("s"))}
    return next((gender for gender in GENDERS if gender in stated), None)
