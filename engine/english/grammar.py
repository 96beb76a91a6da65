"""The closed classes of English words."""

from nearword.engine.english.inflection import PREPOSITIONS
from nearword.engine.english.irregular import words

DETERMINERS = words(
    """a an the my your his its our their every each another no any some whose several this these
    those"""
)
OBJECTS = words(
    "me you him her us them it myself yourself himself herself itself ourselves themselves"
)
# For each subject, what stands for `one's` and for `oneself`.
SUBJECTS = {
    "i": ("my", "myself"),
    "you": ("your", "yourself"),
    "he": ("his", "himself"),
    "she": ("her", "herself"),
    "we": ("our", "ourselves"),
    "they": ("their", "themselves"),
}
AUXILIARIES = words(
    """am is are was were be been being have has had having do does did can cannot could may might
    must shall should will would 'll 't 've 'm 're 's 'd"""
)
NUMBERS = words("two three four five six seven eight nine ten")
FUNCTION_WORDS = PREPOSITIONS.union(
    DETERMINERS,
    OBJECTS,
    SUBJECTS,
    AUXILIARIES,
    NUMBERS,
    words(
        """very too so quite rather more most less least fairly extremely how who and or but nor if
        because although though while whereas unless whether that which what whom when where why
        than there not mine yours hers ours theirs else something anything everything nothing
        someone anyone everyone anybody everybody others whoever whatever whichever whenever
        wherever amongst whilst ought etc"""
    ),
)
# Words that give a sentence away as English, in a store that names no language.
SIGNS = words("the and of with that this she they we it you is are were have his their from")
