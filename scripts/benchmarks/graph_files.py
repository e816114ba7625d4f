"""One random graph in every format that is read."""

import gzip
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from .harness import ROOT, Bench

Edges = list[tuple[int, int]]


def address(node: int) -> str:
    return f"10.{node >> 16}.{node >> 8 & 255}.{node & 255}"


def neighbours(nodes: int, edges: Edges) -> list[list[int]]:
    lists: list[list[int]] = [[] for _ in range(nodes)]
    for a, b in edges:
        lists[a].append(b + 1)
        lists[b].append(a + 1)
    return lists


def lines_of(kind: str, nodes: int, edges: Edges) -> Iterator[str]:
    if kind == "numbers":
        yield from (f"{a} {b}\n" for a, b in edges)
    elif kind == "labels":
        yield from (f"{address(a)} {address(b)}\n" for a, b in edges)
    elif kind in ("shuffled", "attributes"):
        draws = random.Random(1)
        draws.shuffle(edges)
        for a, b in edges:
            values = f",{draws.randrange(5000) / 100},{100 * draws.randint(1, 10)}"
            yield f"{a},{b}{values if kind == 'attributes' else ''}\n"
    elif kind == "ark":
        yield from (f"D\t{a}\t{b}\t0\n" for a, b in edges)
    elif kind == "itdk":
        for link, (a, b) in enumerate(edges):
            yield f"link L{link}:  N{a}:{address(a)} N{b}\n"
    elif kind == "jsonl":
        for a, b in edges:
            yield f'{{"ts":1.5,"id.orig_h":"{address(a)}","id.resp_h":"{address(b)}"}}\n'
    elif kind == "flows":
        yield "ts,te,td,sa,da,sp,dp,pr,flg,ipkt,ibyt\n"
        times = "2024-05-01 10:00:00,2024-05-01 10:00:01,1.000"
        for a, b in edges:
            yield f"{times},{address(a)},{address(b)},50000,443,TCP,.AP.SF,12,3400\n"
    elif kind == "mtx":
        yield f"%%MatrixMarket matrix coordinate pattern symmetric\n{nodes} {nodes} {len(edges)}\n"
        yield from (f"{max(a, b) + 1} {min(a, b) + 1}\n" for a, b in edges)
    elif kind == "pajek":
        yield f"*Vertices {nodes}\n"
        yield from (f'{node + 1} "{address(node)}"\n' for node in range(nodes))
        yield "*Edges\n"
        yield from (f"{a + 1} {b + 1} 1\n" for a, b in edges)
    elif kind == "metis":
        yield f"{nodes} {len(edges)} 0\n"
        yield from (" ".join(map(str, others)) + "\n" for others in neighbours(nodes, edges))
    elif kind == "cch":
        for node, others in enumerate(neighbours(nodes, edges)):
            links = " ".join(f"<{other}>" for other in others)
            yield f"{node + 1} @Place ({len(others)}) -> {links} ={address(node)} r0\n"


def graph_file(bench: Bench, kind: str, edge_count: int) -> Path:
    """A random graph of mean degree 20. The file is the caller's to remove."""
    nodes = edge_count // 10
    family = ["er", "--nodes", nodes, "--edges", edge_count, "--seed", 1]
    path = bench.scratch / ("graph.gz" if kind == "gzip" else f"graph-{kind}")
    if kind in ("gml", "graphml", "json", "inet"):
        bench.run("graph-classic", *family, "--to", kind, "-o", path)
        return path
    text = bench.run("graph-classic", *family).output.split("\n", 2)[2]
    if kind == "gzip":
        path.write_bytes(gzip.compress(text.encode(), 6))
    elif kind == "pcap":
        with path.open("wb") as file:
            maker = [sys.executable, str(ROOT / "scripts" / "make_capture.py")]
            subprocess.run(maker, input=text.encode(), stdout=file, check=True)
    else:
        ends = map(int, text.split())
        with path.open("w") as lines:
            lines.writelines(lines_of(kind, nodes, list(zip(ends, ends, strict=True))))
    return path
