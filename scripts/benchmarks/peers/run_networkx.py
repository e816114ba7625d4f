import csv
import json
import random
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import networkx as nx
import scipy.io
from common import Result, run_task, timed


def read_flows(path: str) -> Any:
    with open(path) as file:
        rows = csv.reader(file)
        next(rows)
        return nx.DiGraph((row[3], row[4]) for row in rows)


def read_format(path: str, kind: str) -> Result:
    readers = {
        "numbers": nx.read_edgelist,
        "gzip": nx.read_edgelist,
        "labels": nx.read_edgelist,
        "flows": read_flows,
        "mtx": lambda path: nx.Graph(scipy.io.mmread(path)),
        "pajek": nx.read_pajek,
        "gml": nx.read_gml,
        "graphml": nx.read_graphml,
        "json": lambda path: nx.node_link_graph(json.loads(Path(path).read_text()), edges="links"),
    }
    graph, result = timed(lambda: readers[kind](path))
    return result | {"edges": graph.number_of_edges()}


def figures(path: Path) -> list[float]:
    whole = nx.read_edgelist(path)
    graph = whole.subgraph(max(nx.connected_components(whole), key=len)).copy()
    return [
        nx.degree_assortativity_coefficient(graph),
        nx.average_clustering(graph),
        nx.average_shortest_path_length(graph),
        max(nx.core_number(graph).values()),
    ]


def measure_folder(folder: str) -> Result:
    paths = sorted(Path(folder).glob("sample-*"))
    return timed(lambda: [figures(path) for path in paths])[1]


def read_relationships(path: str) -> list[list[str]]:
    return [line.split()[:3] for line in Path(path).read_text().splitlines() if line[0] != "#"]


def write_relationships(path: str, links: list[list[str]]) -> Result:
    rows = [["source", "target", "relationship"], *links]
    Path(path).write_text("".join(",".join(row) + "\n" for row in rows))
    return {"edges": len(links)}


def random_internet_as_graph(original: str, path: str) -> Result:
    """It takes only the number of ASes. It is meant for up to 10,000, and slow beyond."""
    nodes = len({node for link in read_relationships(original) for node in link[:2]})
    links = []
    for first, second, data in nx.random_internet_as_graph(min(nodes, 10_000), seed=1).edges(
        data=True
    ):
        ends = [str(first), str(second)]
        ends.sort(key=lambda node: node == str(data["customer"]))
        links.append([*ends, "provider" if data["type"] == "transit" else "peer"])
    return write_relationships(path, links)


def typed_joint_degrees(original: str, path: str) -> Result:
    """After Dimitropoulos, Krioukov, Vahdat and Riley: the links of each kind are matched at random
    between ASes of the same degrees as before. Loops and repeats are dropped."""
    links = read_relationships(original)
    degrees = Counter(node for link in links for node in link[:2])

    def class_of(link: list[str], end: int) -> tuple[str, int, int]:
        return link[2], end if link[2] == "provider" else 0, degrees[link[end]]

    ends = defaultdict(list)
    for link in links:
        for end in (0, 1):
            ends[class_of(link, end)].append(link[end])
    shuffle = random.Random(1).shuffle
    for nodes in ends.values():
        shuffle(nodes)
    drawn = [[ends[class_of(link, end)].pop() for end in (0, 1)] + link[2:] for link in links]
    simple = {frozenset(link[:2]): link for link in drawn if link[0] != link[1]}
    return write_relationships(path, list(simple.values()))


run_task(read_format, measure_folder, random_internet_as_graph, typed_joint_degrees)
