"""The closed classes of French words, and what its verbs govern."""

import re

from nearword.engine.english.irregular import words

# Each determiner before a masculine and a feminine noun, and before each if it starts with a vowel.
SINGULAR_DETERMINERS = (
    ("du", "de la", "de l'", "de l'"),
    ("au", "à la", "à l'", "à l'"),
    ("le", "la", "l'", "l'"),
    ("un", "une", "un", "une"),
    ("ce", "cette", "cet", "cette"),
    ("mon", "ma", "mon", "mon"),
    ("ton", "ta", "ton", "ton"),
    ("son", "sa", "son", "son"),
    ("aucun", "aucune", "aucun", "aucune"),
    ("quel", "quelle", "quel", "quelle"),
)
PLURAL_DETERMINERS = words(
    """les des aux ces mes tes ses nos vos leurs plusieurs quelques deux trois quatre cinq six sept
    huit dix vingt cent mille"""
)
GENDERED = {
    **dict.fromkeys(words("tout tous quels certains divers différents nombreux tel tels"), "mas"),
    **dict.fromkeys(
        words("toute toutes quelles certaines diverses différentes telle telles"), "fem"
    ),
}
DETERMINERS = PLURAL_DETERMINERS.union(
    words("notre votre leur chaque"), GENDERED, *SINGULAR_DETERMINERS
)
ELIDED = {f"{word[:-1]}'": word for word in words("de je me te se ne que lorsque puisque jusque")}
SUBJECTS = {
    "je": "1sg",
    "j'": "1sg",
    "tu": "2sg",
    "nous": "1pl",
    "vous": "2pl",
    **dict.fromkeys(words("il elle on cela ça ceci c'"), "3sg"),
    **dict.fromkeys(words("ils elles"), "3pl"),
}
REFLEXIVES = words("se s'")
OBJECTS = words("le la les l' me m' te t'")
CLITICS = OBJECTS | REFLEXIVES | words("ne n' y lui leur")
AVOIR = words(
    """ai as a avons avez ont avais avait avions aviez avaient eut eurent aurai aura aurons aurez
    auront aurais aurait aurions auriez auraient aie ait ayons ayez aient avoir ayant"""
)
ETRE = words(
    """suis es est sommes êtes sont étais était étions étiez étaient fut furent serai sera serons
    serez seront serais serait serions seriez seraient sois soit soyons soyez soient être étant
    été"""
)
PREPOSITIONS = words(
    """à de d' en dans par pour sur sous avec sans chez entre vers contre depuis pendant selon après
    avant"""
)
DEGREES = words("très plus moins si trop assez aussi")
ADVERBS = DEGREES | words("pas jamais bien déjà toujours encore donc alors souvent mal même tout")
RELATIVES = words("qui que qu' dont où lequel laquelle lesquels lesquelles auquel duquel")
FUNCTION_WORDS = DETERMINERS.union(
    SUBJECTS,
    CLITICS,
    AVOIR,
    ETRE,
    PREPOSITIONS,
    RELATIVES,
    words(
        """autre autres et ou mais ni car or comme quand pas plus si ne celui celle ceux celles moi
        toi eux afin parce lors tandis devant quoique puisque lorsque même moi-même nous-même"""
    ),
)
BEFORE_NOUNS = words(
    """autre beau bon bref court dernier deuxième double excellent faible faux fort grand gros haut
    jeune joli large long mauvais meilleur même moindre nombreux nouveau pauvre petit premier
    principal prochain propre second seul simple troisième unique vaste véritable vieux vrai énorme
    immense important ancien certain divers différent futur"""
)
# These may stand before a noun too: most adjectives that judge, and don't classify.
JUDGING = re.compile(r".+(?:able|ible|ant|ent|eux|esque|ique|ide|ime|ense|aire|e)")
BEFORE_VOWELS = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil", "fou": "fol", "mou": "mol"}
SUBJUNCTIVE = re.compile(
    r"\b(?:pour|afin|bien|avant|sans|faut|fau\w+|souhait\w+|veu[xt]|voul\w+|ce) qu(?:e\b|')"
)

# Whatever stands for one of these needs another sentence around it.
MODALS = words("devoir falloir pouvoir")
SET_PHRASES = re.compile(r"d'abord|quelque (?:chose|part)|nulle part|s'agi\w+|ten\w+ compte")
CONJOINING = words("ainsi alors aussitôt autant bien encore tandis tant")  # With `que`.
LIGHT_VERBS = words("donner faire mettre porter prendre rendre tenir")  # `faire face`
WITH_ETRE = words(
    """aller apparaître arriver décéder demeurer descendre devenir entrer intervenir monter mourir
    naître partir parvenir passer redevenir rentrer repartir rester retourner revenir sortir
    survenir tomber venir advenir"""
)
# The verbs that take an infinitive with each preposition or none, a clause, or an attribute.
GOVERNING = {
    "": words(
        """adorer affirmer aimer aller compter courir croire déclarer désirer détester devoir
        entendre espérer estimer faillir faire falloir laisser oser paraître penser pouvoir
        préférer prétendre regarder savoir sembler sentir souhaiter venir voir vouloir"""
    ),
    "de": words(
        """accepter achever arrêter attendre cesser choisir commander conseiller continuer convenir
        craindre décider défendre demander dire empêcher entreprendre envisager essayer éviter
        exiger feindre finir imposer interdire jurer menacer mériter négliger offrir omettre
        ordonner oublier permettre prévoir prier projeter promettre proposer recommander redouter
        refuser regretter résoudre risquer suffire suggérer supplier tâcher tenter venir"""
    ),
    "à": words(
        """aider amener apprendre arriver aspirer autoriser chercher commencer concourir conduire
        consentir consister continuer contraindre contribuer destiner encourager engager exhorter
        forcer hésiter inciter inviter obliger parvenir persister pousser renoncer réussir servir
        songer tarder tendre tenir travailler veiller viser"""
    ),
    "que": words(
        """admettre affirmer ajouter annoncer apprendre assurer attendre avouer certifier comprendre
        conclure confirmer considérer constater craindre croire décider déclarer découvrir demander
        démontrer désirer dire écrire entendre espérer estimer exiger expliquer ignorer imaginer
        impliquer indiquer juger mentionner montrer noter observer oublier paraître penser préciser
        prétendre prévoir promettre proposer prouver raconter rappeler rapporter reconnaître
        regretter remarquer répéter répondre révéler savoir sembler sentir signaler signifier
        souhaiter souligner soutenir suggérer supposer trouver voir vouloir"""
    ),
}

_VOWEL = re.compile(
    "[aeiouàâäéèêëîïôöûœæ](?!nz|ui\\b)|y(?:eu|\\b)|h(?!a(?:ch|i[enlr]|ï|l[eltâo]|m|n[cdgnt]|p|r[acdegnpi]|s|u|v)"
    "|â|e(?:nn|rs|urt|rn)|ér(?:au|is|on|os)|i(?:b|d|ér|ss)|o(?:c|l[dl]|ma|n[gnt]|q|rd|rs|t|u)|u(?:[cép]|it|r|t|ss)|êt)"
)


def starts_with_vowel(word: str) -> bool:
    """Whether `le` becomes `l'` before it: `l'homme`, but `le héros`."""
    return bool(_VOWEL.match(word.lower()))
