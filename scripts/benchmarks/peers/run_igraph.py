import statistics
from typing import Any

import igraph
from common import Result, run_task, timed


def read(path: str) -> Result:
    return timed(lambda: igraph.Graph.Read_Edgelist(path, directed=False))[1]


def load(path: str) -> Any:
    with open(path) as file:
        edges = [tuple(map(int, line.split())) for line in file if not line.startswith("#")]
    return igraph.Graph(edges)


def centralities(path: str) -> Result:
    graph = load(path)
    (_, pairs), result = timed(lambda: (graph.closeness(), graph.betweenness()))
    return result | {"betweenness": pairs}


def closeness(path: str) -> Result:
    graph = load(path).connected_components().giant()
    values, result = timed(graph.closeness)
    return result | {"closeness": statistics.mean(values)}


def read_format(path: str, kind: str) -> Result:
    readers = {
        "numbers": lambda: igraph.Graph.Read_Edgelist(path, directed=False),
        "labels": lambda: igraph.Graph.Read_Ncol(path, directed=False),
        "pajek": lambda: igraph.Graph.Read_Pajek(path),
        "gml": lambda: igraph.Graph.Read_GML(path),
        "graphml": lambda: igraph.Graph.Read_GraphML(path),
    }
    graph, result = timed(readers[kind])
    return result | {"edges": graph.ecount()}


run_task(read, closeness, centralities, read_format)
