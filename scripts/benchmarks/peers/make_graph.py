"""Write a synthetic graph without any of our own code: make_graph.py PATH FAMILY SIZE..."""

import sys
from pathlib import Path
from typing import Any

import networkit as nk
import numpy as np

path = Path(sys.argv[1])
random = np.random.default_rng(1)


def write(target: Path, first: Any, second: Any) -> None:
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    target.write_text("".join(f"{a} {b}\n" for a, b in pairs))


def er(nodes: int, edges: int) -> None:
    write(path, *random.integers(0, nodes, (2, edges)))


def grid(side: int) -> None:
    ids = np.arange(side * side).reshape(side, side)
    write(path, np.append(ids[:-1], ids[:, :-1]), np.append(ids[1:], ids[:, 1:]))


def pa(nodes: int, links: int) -> None:
    nk.setSeed(1, False)
    write(
        path,
        *np.array(
            list(nk.generators.BarabasiAlbertGenerator(links, nodes).generate().iterEdges())
        ).T,
    )


def planted(nodes: int, edges: int, blocks: int) -> None:
    """Equal blocks with Pareto weights, in which 70% of the edges are put inside a block."""
    size = nodes // blocks
    weights = random.pareto(2.0, size) + 1
    names = random.permutation(nodes)
    first = random.integers(0, blocks, edges)
    second = np.where(random.random(edges) < 0.7, first, random.integers(0, blocks, edges))
    ends = [
        names[size * block + random.choice(size, edges, p=weights / weights.sum())]
        for block in (first, second)
    ]
    write(path, *ends)
    write(path.with_suffix(".truth"), names, np.arange(nodes) // size)


families: dict[str, Any] = {"er": er, "grid": grid, "pa": pa, "planted": planted}
families[sys.argv[2]](*map(int, sys.argv[3:]))
