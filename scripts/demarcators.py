"""Print Table 1 of Cohen et al.: the similarities of five demarcators, in each architecture."""

import argparse

from nearword.engine.spelling.architectures import ARCHITECTURES
from nearword.engine.spelling.demarcators import SPACINGS, demarcators

NAMES = "α123ω"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spacing", choices=SPACINGS, default="angle")
    parser.add_argument("--salt", default="nearword")
    args = parser.parse_args()
    for name, kind in ARCHITECTURES.items():
        space = kind(args.salt)
        vectors = demarcators(space, len(NAMES), "letter", args.spacing)
        print(f"{name:7}", *(f"{column:>5}" for column in NAMES))
        for row, vector in zip(NAMES, vectors, strict=True):
            print(f"{row:7}", *(f"{score:z5.2f}" for score in space.similarity(vectors, vector)))


if __name__ == "__main__":
    main()
