from itertools import pairwise
from pathlib import Path
from typing import Any

import graph_tool.all as gt
import numpy as np
from common import Result, best_of_two, read_header, run_task, timed


def load(path: str) -> Any:
    directed, nodes = read_header(path)
    graph = gt.Graph(nodes, directed=directed)
    graph.add_edge_list(np.loadtxt(path, dtype=np.int64))
    return graph


def blocks_of(graph: Any, path: str | Path, header_rows: int) -> Any:
    table = np.loadtxt(path, dtype=np.int64, skiprows=header_rows)
    blocks = graph.new_vp("int")
    table = table[table[:, 0] < graph.num_vertices()]
    blocks.a[table[:, 0]] = table[:, 1]
    return blocks


def closeness(path: str) -> Result:
    graph = gt.extract_largest_component(load(path), prune=True)
    values, result = timed(lambda: gt.closeness(graph))
    return result | {"closeness": float(values.a.mean())}


def fit(path: str, runs: str, kind: str = "flat") -> Result:
    """On all cores and on one in turn. A process's first fit is seconds slower."""
    graph = load(path)
    minimise = gt.minimize_nested_blockmodel_dl if kind == "nested" else gt.minimize_blockmodel_dl
    cores = gt.openmp_get_num_threads()
    seconds, entropies = [], []
    for run in range(int(runs)):
        gt.openmp_set_num_threads(1 if run % 2 else cores)
        gt.seed_rng(run + 1)
        np.random.seed(run + 1)
        state, result = timed(lambda: minimise(graph))
        seconds.append(result["seconds"])
        entropies.append(state.entropy())
    return {"seconds": min(seconds), "entropy": float(np.median(entropies))}


def entropy(path: str, assignments: str) -> Result:
    graph = load(path)
    return {"entropy": gt.BlockState(graph, blocks_of(graph, assignments, 1)).entropy()}


def nested_entropy(path: str, assignments: str) -> Result:
    graph = load(path)
    # The columns are node, block, id and model, and then the upper levels.
    table = np.loadtxt(assignments, dtype=np.int64, skiprows=1)
    columns = [table[:, column] for column in (0, 1, *range(4, table.shape[1]))]
    levels = []
    for children, parents in pairwise(columns):
        levels.append(np.zeros(children.max() + 1, dtype=np.int64))
        levels[-1][children] = parents
    return {"entropy": gt.NestedBlockState(graph, bs=levels).entropy()}


def generate(path: str, exact: bool) -> Result:
    graph = load(path)
    blocks = blocks_of(graph, Path(path).with_suffix(".truth"), 0)
    counts = gt.BlockState(graph, blocks).get_matrix()
    degrees = graph.get_out_degrees(graph.get_vertices())
    return best_of_two(
        lambda: gt.generate_sbm(blocks.a, counts, degrees, micro_ers=exact, micro_degs=exact)
    )


def poisson(path: str) -> Result:
    return generate(path, exact=False)


def microcanonical(path: str) -> Result:
    return generate(path, exact=True)


def rewire(path: str, sweeps: str) -> Result:
    graph = load(path)
    return best_of_two(
        lambda: gt.random_rewire(graph, "constrained-configuration", n_iter=int(sweeps))
    )


def sample(path: str, folder: str, count: str) -> Result:
    gt.seed_rng(1)
    np.random.seed(1)
    state = gt.minimize_blockmodel_dl(load(path))
    Path(folder).mkdir()
    for index in range(int(count)):
        graph = state.sample_graph(canonical=False, multigraph=False, self_loops=False)
        np.savetxt(f"{folder}/{index}.txt", graph.get_edges(), fmt="%d")
    return {}


def read_format(path: str, kind: str) -> Result:
    readers = {
        "numbers": lambda: load(path),
        "gzip": lambda: load(path),
        "labels": lambda: gt.load_graph_from_csv(path, csv_options={"delimiter": " "}),
        "flows": lambda: gt.load_graph_from_csv(path, ecols=(3, 4), skip_first=True),
        "gml": lambda: gt.load_graph(path, fmt="gml"),
        "graphml": lambda: gt.load_graph(path, fmt="graphml"),
    }
    graph, result = timed(readers[kind])
    return result | {"edges": graph.num_edges()}


run_task(
    closeness, fit, entropy, nested_entropy, poisson, microcanonical, rewire, sample, read_format
)
