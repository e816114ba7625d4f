import csv
import json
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


run_task(read_format, measure_folder)
