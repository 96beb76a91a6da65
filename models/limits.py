"""The limits on input. Each lies well above what real dictionaries need (docs/limits.md)."""

TERM_LENGTH = 500  # characters
NOTE_LENGTH = 10_000  # characters in a note, a label or a part of speech
GROUP_SIZE = 1_000  # terms in a group
STRENGTH = 8_192  # of a term in an entry: eight times full strength
LINKS_ON_A_TERM = 20_000
CLIQUES_ON_A_TERM = 20_000

# One edit or import may bring a fixed amount, plus so much for each term that it touches.
PAIRS_AT_ONCE, PAIRS_PER_TERM = 3_000_000, 40
CLIQUES_AT_ONCE, CLIQUES_PER_TERM = 100_000, 4
CLIQUE_PAIRS_AT_ONCE, CLIQUE_PAIRS_PER_TERM = 20_000_000, 200

K = 100_000  # results of one query
K_BY_VECTORS = 4_000  # sqlite-vec returns 4,096 at most
QUERY_TERMS = 2_000  # terms in a centroid, a `without` list, a matrix or a clustering
DIMENSIONS = 8_192  # sqlite-vec's own limit

LINE_BYTES = 1_000_000
FILE_BYTES = 500_000_000  # after decompression
REQUEST_BYTES = 4_000_000
