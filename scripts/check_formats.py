"""Write graphs in every format, and load them in networkx, igraph, Graphviz and ns-3.

Usage: check_formats.py NS3_ECHO, with the tools on PATH. scripts/check-formats sets both up.
"""

import csv
import html
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import igraph
import networkx as nx

DATA = Path(__file__).resolve().parents[1] / "data"
LABELS = ["New York", 'say "hi"', "a,b", "<b>&amp;", "back\\", "\\N", "Zürich", "#1", "%5", "]"]
# The command that makes each graph, given --to and -o.
GRAPHS = {
    "karate": f"graph-convert '{DATA}/karate.txt'",
    "sample with blocks": f"sbm-fit -q '{DATA}/power.txt' | sbm-generate --seed 1",
    "multigraph": (
        f"sbm-fit -q '{DATA}/karate.txt' | sbm-generate --seed 1 --method dcbm --multigraph"
    ),
    "isolated nodes": "graph-classic er --nodes 100 --edges 40 --seed 1",
    "directed addresses": "printf 'sa,da\\n10.0.0.1,::1\\n::1,10.0.0.1\\n' | graph-convert",
    "map with attributes": f"graph-convert '{DATA}/geant2012.gml'",
    "awkward labels": "graph-convert labels.csv",
}


@dataclass(frozen=True)
class Loaded:
    nodes: int
    edges: int
    labels: set[str] = field(default_factory=set)


def output_of(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, text=True, stdout=subprocess.PIPE
    ).stdout


def from_networkx(graph: Any) -> Loaded:
    return Loaded(len(graph), graph.number_of_edges(), set(graph))


def from_igraph(graph: Any, attribute: str) -> Loaded:
    # igraph leaves some or all character references as they are, depending on its version.
    labels = [str(label) for label in graph.vs[attribute]]
    return Loaded(
        graph.vcount(), graph.ecount(), set(labels) | {html.unescape(label) for label in labels}
    )


def csv_edges(path: str) -> list[tuple[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return [(row["source"], row["target"]) for row in csv.DictReader(file)]


def in_graphviz(path: str) -> Loaded:
    nodes, edges = map(int, output_of("gc", "-n", "-e", path).split()[:2])
    drawn = output_of("dot", "-Tsvg", path) if nodes <= len(LABELS) else ""
    return Loaded(nodes, edges, set(map(html.unescape, re.findall(">(.*)</text>", drawn))))


def in_ns3(kind: str, path: str) -> Loaded:
    nodes, _, _, links = output_of(sys.argv[1], kind, path).split()[:4]
    return Loaded(int(nodes), int(links))


# The format, the program, whether it sees nodes without edges, whether it sees any label, and how.
LOADERS: list[tuple[str, str, bool, bool, Callable[[str], Loaded]]] = [
    (
        "edgelist",
        "networkx",
        False,
        False,
        lambda p: from_networkx(nx.read_edgelist(p, create_using=nx.MultiGraph, data=False)),
    ),
    ("csv", "networkx", False, True, lambda p: from_networkx(nx.MultiGraph(csv_edges(p)))),
    (
        "csv",
        "igraph",
        False,
        True,
        lambda p: from_igraph(igraph.Graph.TupleList(csv_edges(p)), "name"),
    ),
    ("graphml", "networkx", True, True, lambda p: from_networkx(nx.read_graphml(p))),
    ("graphml", "igraph", True, True, lambda p: from_igraph(igraph.Graph.Read_GraphML(p), "id")),
    ("gml", "networkx", True, True, lambda p: from_networkx(nx.read_gml(p))),
    ("gml", "igraph", True, True, lambda p: from_igraph(igraph.Graph.Read_GML(p), "label")),
    (
        "json",
        "networkx",
        True,
        True,
        lambda p: from_networkx(nx.node_link_graph(json.loads(Path(p).read_text("utf-8")))),
    ),
    ("dot", "Graphviz", True, True, in_graphviz),
    ("orbis", "igraph", False, False, lambda p: from_igraph(igraph.Graph.Read_Ncol(p), "name")),
    ("orbis", "ns-3", False, False, lambda p: in_ns3("Orbis", p)),
    ("inet", "ns-3", False, False, lambda p: in_ns3("Inet", p)),
]


def check(name: str, folder: Path) -> bool:
    def written(kind: str) -> Path:
        path = folder / f"graph.{kind}"
        command = f"{GRAPHS[name]} -q --to {kind} -o {path.name}"
        subprocess.run(command, shell=True, check=True, cwd=folder)
        return path

    own = written("edgelist")
    edges = sum(not line.startswith("#") for line in own.read_text("utf-8").splitlines())
    nodes = json.loads(output_of("graph-metrics", "-q", "--metrics", "size", own))["nodes"]
    linked = len({node for edge in csv_edges(str(written("csv"))) for node in edge})
    is_right = True
    for kind, program, sees_isolated, sees_labels, load in LOADERS:
        if kind == "edgelist" and name == "awkward labels":
            continue  # networkx's edge lists know no quotes.
        loaded = load(str(written(kind)))
        agrees = (loaded.nodes, loaded.edges) == (nodes if sees_isolated else linked, edges)
        if sees_labels and name == "awkward labels":
            agrees = agrees and loaded.labels >= set(LABELS)
        verdict = "ok" if agrees else f"WRONG: {loaded}"
        print(
            f"{name}, as {kind} in {program}: {loaded.nodes} nodes, {loaded.edges} edges, {verdict}"
        )
        is_right = is_right and agrees
    return is_right


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [("source", "target"), *zip(LABELS, LABELS[1:], strict=False)]
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
        results = [check(name, folder) for name in GRAPHS]
    sys.exit(0 if all(results) else 1)


main()
