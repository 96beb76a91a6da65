"""The English words that inflect by no rule.

A dictionary's list of irregular forms doesn't say which is the past and which the participle, and
leaves out those that equal their base, such as `put`.
"""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _rows(text: str) -> dict[str, tuple[str, ...]]:
    return {row[0]: (*row[1:],) for row in map(str.split, text.split(","))}


_UNCHANGED = """beset bet bid broadcast burst cast cost cut forecast hit hurt input inset let
offset output put quit read rid set shed shut slit split spread sublet thrust upset"""
_TWO_FORMS = """behold beheld, bend bent, beseech besought, bind bound, bleed bled, breed bred,
bring brought, build built, buy bought, catch caught, cling clung, creep crept, deal dealt,
dig dug, dwell dwelt, feed fed, feel felt, fight fought, find found, flee fled, fling flung,
grind ground, hang hung, have had, hear heard, hold held, keep kept, kneel knelt, lay laid,
lead led, leave left, lend lent, light lit, lose lost, make made, mean meant, meet met, pay paid,
rend rent, say said, seek sought, sell sold, send sent, shine shone, shoot shot, sit sat,
sleep slept, slide slid, sling slung, slink slunk, speed sped, spend spent, spin spun, spit spat,
stand stood, stick stuck, sting stung, strike struck, string strung, sweep swept, swing swung,
teach taught, tell told, think thought, weep wept, win won, wind wound, wring wrung"""
_THREE_FORMS = """arise arose arisen, awake awoke awoken, be was been, bear bore borne,
beat beat beaten, become became become, befall befell befallen, beget begot begotten,
begin began begun, bite bit bitten, blow blew blown, break broke broken, choose chose chosen,
come came come, do did done, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten,
fall fell fallen, fly flew flown, forbear forbore forborne, forbid forbade forbidden,
forget forgot forgotten, forgive forgave forgiven, forgo forwent forgone,
forsake forsook forsaken, freeze froze frozen, get got gotten, give gave given, go went gone,
grow grew grown, hew hewed hewn, hide hid hidden, know knew known, lie lay lain, mow mowed mown,
partake partook partaken, ride rode ridden, ring rang rung, rise rose risen, run ran run,
see saw seen, sew sewed sewn, shake shook shaken, show showed shown, shrink shrank shrunk,
sing sang sung, sink sank sunk, slay slew slain, smite smote smitten, sow sowed sown,
speak spoke spoken, spring sprang sprung, steal stole stolen, stink stank stunk,
strew strewed strewn, stride strode stridden, strive strove striven, swear swore sworn,
swell swelled swollen, swim swam swum, take took taken, tear tore torn, throw threw thrown,
tread trod trodden, wake woke woken, wear wore worn, weave wove woven, write wrote written"""

# Each verb's past and participle.
VERBS: dict[str, tuple[str, ...]] = {
    **{verb: (verb, verb) for verb in _UNCHANGED.split()},
    **{verb: forms * 2 for verb, forms in _rows(_TWO_FORMS).items()},
    **_rows(_THREE_FORMS),
}
PLURALS = {
    noun: plural
    for noun, (plural,) in _rows(
        """addendum addenda, alga algae, bacterium bacteria, curriculum curricula, larva larvae,
        ovum ova, passerby passersby, quantum quanta, spectrum spectra, stratum strata,
        calf calves, child children, criterion criteria, datum data, echo echoes, elf elves,
        foot feet, goose geese, half halves, hero heroes, knife knives, leaf leaves, life lives,
        loaf loaves, louse lice, man men, medium media, mouse mice, ox oxen, person people,
        phenomenon phenomena, potato potatoes, quiz quizzes, self selves, shelf shelves,
        stimulus stimuli, thief thieves, tomato tomatoes, tooth teeth, veto vetoes, wife wives,
        wolf wolves, woman women"""
    ).items()
}
DEGREES = _rows(
    """good better best, well better best, bad worse worst, badly worse worst, ill worse worst,
    far farther farthest"""
)

SAME_IN_PLURAL = words(
    """aircraft bison cod craft crossroads deer fish headquarters means moose offspring progeny
    salmon series sheep spacecraft species swine trout watercraft"""
)
PLURAL_ONLY = words("cattle clergy folk personnel police vermin") | {*PLURALS.values()}
UNCOUNTABLE = words(
    """admiration advertising advice agriculture amazement ammunition anger apparel applause
    artillery assistance astonishment attire baggage bedding boredom cash clothing commerce
    compassion contempt cooking cooperation courage debris dirt education electricity employment
    engineering equipment evidence fame foliage folklore footwear fun furniture garbage guidance
    guilt hardware havoc health help homework housing humanity humankind ignorance imagery
    importance independence information innocence intelligence jewellery jewelry journalism
    knowledge laughter leafage learning legislation leisure lingerie literature livestock lore luck
    luggage machinery mail maintenance mankind manpower marketing merchandise moisture money music
    news nonsense obedience parking timeout poetry poverty prestige privacy progress propaganda
    prosperity publicity research rubbish scenery secrecy sewage shopping software storage stuff
    sunlight thinking traffic training transportation trash underwear unemployment vegetation
    vengeance violence warfare warmth wealth weaponry weather welfare wildlife wisdom wrath zeal"""
)
