"""English words that need care when they are replaced, or offered."""

from nearword.engine.english.irregular import words

# Dictionaries call these adjectives or adverbs, but each has a grammar of its own.
IDIOSYNCRATIC = words(
    """ago all any both each either else enough ever every few fewer galore least less little many
    more most much neither no not once other others own plenty same several some such too twice
    various very well half one besides instead yet next last"""
) | {"a bit", "a few", "a little", "at all"}
# Those of them that do as others do in one construction.
USUAL_AS = {"very": "degree", "well": "after", "little": "attribute", "various": "attribute"}
# Words that make a preposition or a conjunction with the next one, or alone.
LINKING = {
    *(f"{word} to" for word in words("according close contrary due next owing prior thanks")),
    *(f"{word} of" for word in words("ahead instead regardless")),
    *("apart from", "aside from", "rather than", "such as", "provided that", "given that"),
    *words("concerning excluding including regarding"),
}
# Mostly prepositions, conjunctions or pronouns, which the tagger has seen too seldom to know so.
SELDOM_CONTENT = words("except minus notwithstanding plus thou till")
DAYS = words("today tomorrow tonight yesterday")  # Nouns to a parser, and mostly adverbs.
MEASURES = words("broad deep high long old tall thick wide")  # `six feet high`
# Everyday adjectives that name a group of people before one of these nouns.
PEOPLES = words("black brown colored coloured gay queer red straight white yellow")
PERSONS = words(
    """man men woman women person people folk folks boy boys girl girls child children kid kids guy
    guys lady ladies male males female females youth student students worker workers voter voters
    family families community communities couple couples population american americans"""
)
