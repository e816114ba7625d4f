"""What private models lose, and what they hide. Their noise has no seed, so each run differs."""

import json
import math
import random
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby
from pathlib import Path
from statistics import mean
from typing import Any

from .graphs import EVERY_GRAPH
from .harness import ROOT, Bench, MissingData, header, row

FITS = 5
# The shares of epsilon were chosen on these.
TUNED = {
    "lbnl-window": ("20041216-pairs.csv*", "--undirected"),
    "tech-routers-rf": EVERY_GRAPH["tech-routers-rf"],
    "as20graph": EVERY_GRAPH["as20graph"],
    "cisco": ("g22_out2021_1_1.txt*", "--columns 2,3 --undirected"),
    "lbnl-window, directed": EVERY_GRAPH["lbnl-window, directed"],
    "cisco, directed": EVERY_GRAPH["cisco, directed"],
}
# Larger graphs are left out, since each takes five samples and their comparisons.
MOST_EDGES = 130_000
ATTACKED: dict[str, list[object]] = {
    "plain": [],
    **{f"ε = {epsilon}": ["--private", epsilon] for epsilon in (8, 2, 0.5)},
}


def bare_graphs(bench: Bench, graphs: dict[str, tuple[str, str]]) -> Iterator[tuple[str, Path]]:
    for name, (pattern, options) in graphs.items():
        path = bench.scratch / f"bare-{name}.txt"
        try:
            original = bench.find(pattern)
        except MissingData as missing:
            row(name, f"skipped: {missing} is not under --data")
            continue
        bench.run("graph-convert", "--no-attributes", *options.split(), original, "-o", path)
        yield name, path


def arcs_of(text: str) -> list[tuple[str, str]]:
    rows = (line.split() for line in text.splitlines() if not line.startswith("#"))
    return [(fields[0], fields[1]) for fields in rows if len(fields) > 1]


def private_results(bench: Bench, graph: Path, epsilon: float) -> list[Any]:
    """The comparison of one sample from each of several fits."""
    model = bench.scratch / "private.json"
    samples = [bench.scratch / f"private-{fit}.txt" for fit in range(FITS)]
    for sample in samples:
        bench.run("sbm-fit", "--private", epsilon, graph, "-o", model)
        bench.run("sbm-generate", model, "-o", sample)
    return bench.run("graph-metrics", "--reference", graph, *samples).json_lines()


def mean_of(results: list[Any], name: str) -> str:
    return f"{100 * mean(result[name] for result in results):.1f}"


def private_curve(bench: Bench) -> None:
    """Score of private models in per cent, as the mean of five fits"""
    epsilons = [0.5, 1, 2, 4, 8]
    header("graph", *(f"ε = {epsilon}" for epsilon in epsilons))
    for name, graph in bare_graphs(bench, TUNED):
        row(name, *(mean_of(private_results(bench, graph, each), "score") for each in epsilons))


def private_elsewhere(bench: Bench) -> None:
    """Private models at ε = 2 of the other graphs, as the mean of five fits"""
    header("graph", "edges", "score %", "not steered %", "largest error")
    others = {name: source for name, source in EVERY_GRAPH.items() if name not in TUNED}
    for name, graph in bare_graphs(bench, others):
        if (edges := len(arcs_of(graph.read_text(errors="replace")))) > MOST_EDGES:
            continue
        results = private_results(bench, graph, 2)
        errors = {
            figure: mean(result["metrics"][figure]["error"] or 0 for result in results)
            for figure in ("edges", "assortativity", "clustering", "closeness", "coreness", "knn")
        }
        worst = max(errors, key=errors.__getitem__)
        scores = (mean_of(results, score) for score in ("score", "unsteered_error"))
        row(name, f"{edges:,}", *scores, f"`{worst}` {errors[worst]:.0%}")


def private_speed(bench: Bench) -> None:
    """Seconds for a plain and a private fit, as the median of five"""
    header("graph", "plain", "ε = 2", "ε = 0.5")
    names = ["karate", "hot", "caida-2025", "soc-Epinions1"]
    for name, graph in bare_graphs(bench, TUNED | {name: EVERY_GRAPH[name] for name in names}):
        modes: list[list[object]] = [[], ["--private", 2], ["--private", 0.5]]
        runs = (bench.run("sbm-fit", *mode, graph, repeats=FITS) for mode in modes)
        row(name, *(f"{run.seconds:.3f}" for run in runs))


def guess_links(bench: Bench, graph: Path, hosts: set[str], *options: object) -> Counter[Any]:
    """How many of 16 samples of a new fit link each two hosts, named by its assignments."""
    model, labels = bench.scratch / "attacked.json", bench.scratch / "attacked.tsv"
    bench.run("sbm-fit", *options, graph, "-o", model, "--assignments", labels)
    votes: Counter[Any] = Counter()
    for seed in range(16):
        sample = bench.run("sbm-generate", model, "--labels", labels, "--seed", seed).output
        votes.update({frozenset(arc) for arc in arcs_of(sample) if hosts.issuperset(arc)})
    return votes


def hub_graphs(bench: Bench) -> Iterator[tuple[str, Path, Counter[str], set[Any]]]:
    """Each graph with the degrees of its 100 busiest hosts, and the links among those."""
    names = ["lbnl-window", "tech-routers-rf", "as20graph", "cisco, directed"]
    for name, graph in bare_graphs(bench, {name: TUNED[name] for name in names}):
        links = {frozenset(arc) for arc in arcs_of(graph.read_text())}
        degrees = Counter(sorted(host for link in links for host in link))
        hubs = Counter(dict(degrees.most_common(100)))
        yield name, graph, hubs, {link for link in links if link <= hubs.keys()}


def link_recovery(bench: Bench) -> None:
    """Real links among the pairs of the 100 busiest hosts that samples link most often"""
    header("graph", "links", "by chance", "by degrees", *ATTACKED)
    for name, graph, hubs, real in hub_graphs(bench):
        products = {frozenset((a, b)): hubs[a] * hubs[b] for a, b in combinations(hubs, 2)}
        guesses = [dict.fromkeys(products, 0), products]
        guesses += [guess_links(bench, graph, set(hubs), *mode) for mode in ATTACKED.values()]
        row(name, len(real), *(f"{precision(guess, set(products), real):.0%}" for guess in guesses))


def link_membership(bench: Bench) -> None:
    """How often a link that was fitted is in more samples than one that was held back"""
    header("graph", "held back", *ATTACKED)
    for name, graph, hubs, real in hub_graphs(bench):
        held = set(random.Random(1).sample(sorted(real, key=sorted), len(real) // 5))
        kept = [" ".join(arc) for arc in arcs_of(graph.read_text()) if frozenset(arc) not in held]
        thinned = bench.scratch / "thinned.txt"
        thinned.write_text("\n".join(kept) + "\n")
        direction = "--directed" if name.endswith(", directed") else "--undirected"
        shares = []
        for mode in ATTACKED.values():
            votes = guess_links(bench, thinned, set(hubs), direction, *mode)
            leads = [votes[fitted] - votes[other] for fitted in real - held for other in held]
            shares.append(mean(0.5 if lead == 0 else float(lead > 0) for lead in leads))
        row(name, len(held), *(f"{share:.0%}" for share in shares))


def precision(votes: dict[Any, int], pairs: set[Any], real: set[Any]) -> float:
    """The share that is real of as many guesses as there are links, with ties drawn by lot."""
    left, right = len(real), 0.0
    ranked = sorted(pairs, key=lambda pair: -votes.get(pair, 0))
    for _, tied in groupby(ranked, lambda pair: votes.get(pair, 0)):
        hits = [pair in real for pair in tied]
        right += min(left, len(hits)) * sum(hits) / len(hits)
        left = max(left - len(hits), 0)
    return right / len(real)


def numbers_in(value: Any, path: str = "") -> Iterator[tuple[str, float]]:
    """Every number of a model, with each entry of a list under its place from either end."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from numbers_in(member, f"{path}.{name}")
    elif isinstance(value, list):
        for index, entry in enumerate(value):
            yield f"{path}[{index}]", entry
            yield f"{path}[{index - len(value)}]", entry
    elif not isinstance(value, str):
        yield path, value


def shown_loss(values: list[tuple[float, int]], fits: int) -> float:
    """The largest log-ratio, less three standard errors, of how often the fits of two graphs have
    a number below or above any threshold. Each value comes with the index of its graph."""
    loss = 0.0
    for falling in (False, True):
        counts = [0.5, 0.5]
        for _, tied in groupby(sorted(values, reverse=falling), lambda value: value[0]):
            for _, graph in tied:
                counts[graph] += 1
            error = math.sqrt(max(0, 1 / counts[0] + 1 / counts[1] - 2 / fits))
            loss = max(loss, abs(math.log(counts[0] / counts[1])) - 3 * error)
    return loss


HUBS = (60, 42)


def audited_numbers(graph: Path, epsilon: float) -> list[tuple[str, float]]:
    """The numbers of a new model, and two that join the three traces of a link between the hubs."""
    options = ["-q", "--threads=1", f"--private={epsilon}"]
    model = json.loads(subprocess.check_output([ROOT / "build/bin/sbm-fit", *options, graph]))
    second, first = sorted(model["degrees"]["degree"])[-2:]
    pairs = model["joint_degrees"]
    is_linked = (pairs["source"][-1], pairs["target"][-1]) == (second, first)
    traces = first - HUBS[0], second - HUBS[1], int(is_linked)
    return [*numbers_in(model), ("least", min(traces)), ("most", max(traces))]


def private_audit(bench: Bench) -> None:
    """Privacy loss shown by fits of two graphs that differ in a link between hubs, at ε = 1.5"""
    epsilon = 1.5
    lines = [f"0 {2 + index}" for index in range(HUBS[0])]
    lines += [f"1 {81 - index}" for index in range(HUBS[1])]
    graphs = [bench.scratch / "apart.txt", bench.scratch / "linked.txt"]
    graphs[0].write_text("\n".join(lines) + "\n")
    graphs[1].write_text("\n".join(["0 1", *lines]) + "\n")
    header("noise", "fits of each", "numbers", "most by one", "by the hubs together", "audit")
    # Twice the epsilon is half the noise, and 1000 is as good as none.
    trials = [("full", epsilon, 5000), ("half", 2 * epsilon, 5000), ("none", 1000, 300)]
    for noise, spent, fits in trials:
        values = defaultdict(list)
        for fit in range(2 * fits):
            for name, value in audited_numbers(graphs[fit % 2], spent):
                values[name].append((value, fit % 2))
        losses = {name: shown_loss(each, fits) for name, each in values.items()}
        joined = max(losses.pop("least"), losses.pop("most"))
        single = max(losses.values())
        verdict = "passes" if max(single, joined) <= epsilon else "fails"
        row(noise, fits, len(losses), f"{single:.2f}", f"{joined:.2f}", verdict)
