import statistics
from pathlib import Path
from typing import Any

import networkit as nk
from common import Result, best_of_two, run_task, timed


def load(path: str) -> Any:
    return nk.graphio.EdgeListReader(" ", 0).read(path)


def read(path: str) -> Result:
    return timed(lambda: load(path))[1]


def closeness(path: str) -> Result:
    graph = nk.components.ConnectedComponents.extractLargestConnectedComponent(load(path), True)
    search = nk.centrality.Closeness(graph, True, nk.centrality.ClosenessVariant.STANDARD)
    return timed(search.run)[1] | {"closeness": statistics.mean(search.scores())}


def centralities(path: str) -> Result:
    graph = load(path)
    closeness = nk.centrality.Closeness(graph, True, nk.centrality.ClosenessVariant.GENERALIZED)
    betweenness = nk.centrality.Betweenness(graph)
    result = timed(lambda: (closeness.run(), betweenness.run()))[1]
    return result | {"betweenness": [ordered / 2 for ordered in betweenness.scores()]}


def anf(path: str) -> Result:
    return timed(lambda: nk.distance.EffectiveDiameterApproximation(load(path)).run())[1]


def anf_call(path: str) -> Result:
    graph = nk.components.ConnectedComponents.extractLargestConnectedComponent(load(path), True)
    return best_of_two(lambda: nk.distance.EffectiveDiameterApproximation(graph).run())


def sample(path: str, folder: str, count: str) -> Result:
    nk.setSeed(1, False)
    graph = load(path)
    Path(folder).mkdir()
    for index in range(int(count)):
        drawn = nk.generators.LFRGenerator.fit(graph).generate()
        nk.writeGraph(drawn, f"{folder}/{index}.txt", nk.Format.EdgeListSpaceZero)
    return {}


def read_format(path: str, kind: str) -> Result:
    readers = {
        "numbers": nk.graphio.EdgeListReader(" ", 0),
        "labels": nk.graphio.EdgeListReader(" ", 0, continuous=False),
        "mtx": nk.graphio.MTXGraphReader(),
        "metis": nk.graphio.METISGraphReader(),
        "gml": nk.graphio.GMLGraphReader(),
        "graphml": nk.graphio.GraphMLReader(),
    }
    graph, result = timed(lambda: readers[kind].read(path))
    return result | {"edges": graph.numberOfEdges()}


run_task(read, closeness, centralities, anf, anf_call, sample, read_format)
