"""Plot the noise of random projection, as in Delpech and Ploux, sections 2.7 and 3.1.

The first panel sets equations 6 and 7 against measured products of seeds. Each other panel shows
a term's neighbours under eight salts, for one choice of dimensions and nonzeros.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nearword import Store
from nearword.engine.space import algebra
from nearword.engine.space.noise import noise, product_probabilities
from nearword.engine.space.seeds import seed_hash, seed_vectors

SHAPES = ((250, 8), (250, 100), (2500, 8), (2500, 100))
SALTS, RANKS = 8, 1000


def plot_seeds(axes: Axes, terms: list[str]) -> None:
    hashes = np.array([seed_hash(term, "nearword") for term in terms[:2000]])
    half = len(hashes) // 2
    for dimensions, nonzeros in SHAPES[1::2]:
        seeds = seed_vectors(hashes, dimensions, nonzeros).astype(np.float32)
        products = (seeds[:half] @ seeds[half:].T).astype(int).ravel()
        shares = np.bincount(products + nonzeros, minlength=2 * nonzeros + 1) / len(products)
        steps = np.arange(-nonzeros, nonzeros + 1) / nonzeros
        name = f"d = {dimensions}, 2m = {nonzeros}"
        (line,) = axes.semilogy(steps, product_probabilities(dimensions, nonzeros), label=name)
        axes.semilogy(steps, shares, ".", color=line.get_color())
        expected = noise(dimensions, nonzeros).deviation
        print(f"Seeds, {name}: deviation {products.std() / nonzeros:.4f}, in theory {expected:.4f}")
    axes.set(
        xlim=(-0.35, 0.35), ylim=(1e-6, 1), xlabel="product of two seeds", ylabel="probability"
    )
    axes.set_title("Theory (lines) and measurement (dots)")
    axes.legend()


def plot_neighbors(
    axes: Axes, export: Path, terms: list[str], exact: list[float], shape: tuple[int, int]
) -> None:
    """`terms` is the head word, then its neighbours in their exact order."""
    found = []
    for salt in range(SALTS):
        path = export.with_name("salted.db")
        with Store.create(path, *shape, salt=f"salt {salt}") as store:
            store.import_file(export)
            vectors = np.array([store.vector(term) for term in terms], np.float64)
        path.unlink()
        found.append(algebra.similarities(vectors)[0, 1:])
    ranks = np.arange(1, len(terms))
    axes.plot(np.transpose(found), ranks, ".", color="tab:red", markersize=1.5)
    axes.plot(exact, ranks, color="black", linewidth=1, label="exact")
    name, spread = "d = {}, 2m = {}".format(*shape), np.std(np.subtract(found, exact))
    axes.set(yscale="log", ylim=(RANKS, 0.8), xlim=(-0.25, 1), ylabel="rank", title=name)
    axes.set_xlabel(f"similarity to {terms[0]}, under {SALTS} salts")
    axes.legend(loc="lower right")
    print(f"Neighbours, {name}: deviation from the exact similarity {spread:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="such as thes_fr.dat, of Debian's mythes-fr")
    parser.add_argument("--term", default="maison")
    parser.add_argument("-o", "--output", type=Path, default=Path("noise.png"))
    args = parser.parse_args()
    figure = Figure(figsize=(13, 7), layout="constrained")
    panels = figure.subplot_mosaic("sab;scd")
    with TemporaryDirectory() as folder, Store.create(Path(folder, "exact.db"), 16, 4) as store:
        store.import_file(args.dictionary)
        store.export_file(export := Path(folder, "entries.jsonl"))
        near = store.neighbors(args.term, RANKS)
        plot_seeds(panels["s"], store.terms())
        terms, exact = [args.term, *(n.term for n in near)], [n.similarity for n in near]
        for panel, shape in zip("abcd", SHAPES, strict=True):
            plot_neighbors(panels[panel], export, terms, exact, shape)
    figure.savefig(args.output, dpi=90)


if __name__ == "__main__":
    main()
