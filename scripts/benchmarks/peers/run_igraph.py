import statistics

import igraph
from common import Result, run_task, timed


def read(path: str) -> Result:
    return timed(lambda: igraph.Graph.Read_Edgelist(path, directed=False))[1]


def closeness(path: str) -> Result:
    with open(path) as file:
        edges = [tuple(map(int, line.split())) for line in file if not line.startswith("#")]
    graph = igraph.Graph(edges).connected_components().giant()
    values, result = timed(graph.closeness)
    return result | {"closeness": statistics.mean(values)}


run_task(read, closeness)
