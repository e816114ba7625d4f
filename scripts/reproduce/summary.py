"""Set the Makefile's results beside the papers' figures in results.md, and draw Figures 6 and 7."""

import argparse
import csv
import json
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from .line_chart import Curve, line_chart
from .published import ROWS, SHATTERED_SIZES, TABLE_ONE, TABLE_TWO

HOSTS = "20041216-pairs"
STARTS = ["eigenvalue", "proportional"]


def write_whole(path: Path, content: str) -> None:
    part = path.with_name(f".{path.name}.part")
    part.write_text(content, encoding="utf-8")
    part.replace(path)


def records(path: Path) -> list[Any]:
    return list(map(json.loads, path.read_text().splitlines()))


def table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, cells)) + " |" for cells in lines)


def number(value: float | None) -> str:
    return "none" if value is None else f"{value:.0f}" if value >= 1e4 else f"{value:.4g}"


def ensemble_table(folder: Path, published: dict[str, list[str]] | None) -> str:
    ensembles = records(folder / "table.json")
    rows = []
    for metric in TABLE_ONE:
        ours = [ensemble["metrics"][metric] for ensemble in ensembles]
        cells = [f"{number(own['mean'])} ± {number(own['sd'])}" for own in ours]
        rows.append([metric, number(ours[0]["original"]), *cells])
        if published:
            rows.append(["*paper*", *(f"*{cell}*" for cell in published[metric])])
    samples = ensembles[0]["samples"]
    return f"Means ± sd over {samples} samples.\n\n" + table(["", *ROWS], rows)


def structures() -> list[str]:
    parts = [
        "### Figures 1 and 2",
        "Four groups of ten nodes, as in the paper. Its text gives no probabilities, so these are "
        "our own, for four kinds of large-scale structure.",
    ]
    for path in sorted((Path(__file__).parent / "matrices").glob("*.txt")):
        comment, *lines = path.read_text().splitlines()
        rows = [[group, *line.split()] for group, line in enumerate(lines)]
        parts += [
            f"**{path.stem.capitalize()}.** {comment.removeprefix('# ')}",
            table(["", *map(str, range(len(rows)))], rows),
            f"![A graph drawn from that matrix](structures/{path.stem}.svg)",
        ]
    return parts


def block_model_paper(out: Path, missing: list[str]) -> list[str]:
    routers = "power" if "hot" in missing else "hot"
    parts = ["## The block-model paper", *structures(), "### Table I"]
    if routers != "hot":
        parts.append(
            "HOT is missing, so this is the same method on the power grid, for which the paper "
            "has no figures."
        )
    parts += [
        ensemble_table(out / routers, TABLE_ONE if routers == "hot" else None),
        "### Figure 3",
    ]
    findings = {
        "sbm": ("(a) SBM", "two groups of leaves, an aggregation layer and a core"),
        "dcbm": ("(b) DCBM", "a local optimum without those roles"),
        "2k": ("(c) SBM of a 2K sample", "like (a), with links between the groups of leaves"),
    }
    rows = []
    for fit, (title, finding) in findings.items():
        model = json.loads((out / routers / f"fit-{fit}.json").read_text())
        link = f"[{title}]({routers}/fit-{fit}.svg)"
        rows.append([link, model["block_sizes"], f"{model['log_likelihood']:.2f}", finding])
    parts += [
        table(["Fit", "Block sizes", "Log-likelihood", "The paper, on HOT"], rows),
        "### Figure 4",
        f"The first panel of [the report]({routers}/report.html). It pools all samples, where the "
        "paper draws one. The paper finds that only the SBM misses the heavy tail.",
        "### Table II and Figure 5",
        "The pairs of hosts in one subnet's window of the LBNL traces, of 16 December 2004. It is "
        "near the paper's graph in size, but is another window, with almost no triangles. Our 2K "
        "sampler keeps direction, and Orbis does not. The Poisson samples have fewer edges than "
        "the original because their repeats are dropped; the paper's counts seem to include them.",
    ]
    if HOSTS in missing:
        return [*parts, f"Skipped: {HOSTS} is missing."]
    return [
        *parts,
        ensemble_table(out / HOSTS, TABLE_TWO),
        f"Figure 5 is in [the report]({HOSTS}/report.html).",
    ]


def expected_node_ratio(name: str) -> str:
    if name in SHATTERED_SIZES:
        return "an outlier" if name == "power" else "below 0.37"
    family = name.split("-")[0]
    return {"er": "0.63", "sw": "about 0.63", "grid": "above 0.63"}.get(family, "0.37 to 0.63")


def shattering_points(folder: Path, missing: list[str]) -> list[str]:
    curves = []
    for path in sorted(folder.glob("figure2-*.json")):
        name = path.stem.removeprefix("figure2-")
        if name not in missing:
            result = records(path)[0]
            figures = [
                result["shattering_point"]["edges"]["mean"],
                result["patterns"]["same_point"]["value"],
            ]
            curves.append([f"[{name}](shatterplots/{path.stem}.svg)", *map(number, figures)])
    points = []
    for result in records(folder / "figure3.json"):
        name = Path(result["file"]).stem
        size = "{}, {}".format(*SHATTERED_SIZES[name]) if name in SHATTERED_SIZES else ""
        patterns = ["thirty_per_cent", "eigenvalue", "tree_gcc", "node_shattering_ratio"]
        figures = [result["patterns"][pattern]["value"] for pattern in patterns]
        points.append(
            [
                name,
                f"{result['nodes']}, {result['edges']}",
                size,
                *map(number, figures),
                expected_node_ratio(name),
            ]
        )
    return [
        "## The ShatterPlots paper",
        "### Figure 2",
        "The paper draws Gnutella, a later snapshot of Oregon, and an author-to-paper graph that "
        "is not among our inputs. It finds that the giant leaps about where the diameter peaks.",
        table(["Graph", "Es", "The giant's leap / Es (paper: about 1)"], curves),
        "### Figure 3",
        "[The six panels](shatterplots/figure3.html). The paper's web, blog, Amazon and "
        "author-to-paper graphs are left out.",
        table(
            [
                "Graph",
                "Nodes, edges",
                "Paper",
                "Ns/Es (paper: 1.30)",
                "λ₁ Es/Et (paper: a constant)",
                "The giant's edges / nodes (paper: 1)",
                "Ns/Nt",
                "Paper",
            ],
            points,
        ),
    ]


def edges_of(scale: str) -> int:
    return int(scale.split("-")[1])


def draw_figure6(
    path: Path, scales: list[str], label: str, cost: Callable[[str, str], float]
) -> dict[str, Curve]:
    curves = {
        start: [(edges_of(scale) / 1e3, cost(start, scale)) for scale in scales] for start in STARTS
    }
    write_whole(
        path, line_chart("Cost on random graphs, by start", "thousands of edges", label, curves)
    )
    return curves


def costs(folder: Path, scales: list[str], figure7: str) -> list[str]:
    def stages(start: str, scale: str) -> list[dict[str, str]]:
        with (folder / f"stages-{start}-{scale}.csv").open() as file:
            return list(csv.DictReader(file))

    def work(start: str, scale: str) -> float:
        rows = stages(start, scale)
        return sum(int(row["edges"]) for row in rows) / len({row["run"] for row in rows}) / 1e6

    def first_run(start: str) -> Curve:
        rows = stages(start, figure7)
        return [
            (int(row["edges"]) / 1e3, float(row["effective_diameter"]))
            for row in rows
            if row["run"] == rows[0]["run"]
        ]

    label = "millions of edges measured in a run"
    curves = draw_figure6(folder / "figure6.svg", scales, label, work)
    rows = [
        [edges_of(scale), number(first), number(second), f"{second / first:.2f}"]
        for scale, (_, first), (_, second) in zip(scales, *curves.values(), strict=True)
    ]
    runs = {start: first_run(start) for start in STARTS}
    title = f"One run on a random graph of {edges_of(figure7):,} edges, by start"
    write_whole(
        folder / "figure7.svg",
        line_chart(title, "thousands of edges kept", "effective diameter", runs),
    )
    peaks = [
        [start, len(run), round(1e3 * max(run, key=lambda point: point[1])[0])]
        for start, run in runs.items()
    ]
    return [
        "### Figure 6",
        "![Figure 6](shatterplots/figure6.svg)\n\nThe paper plots seconds, and finds both starts "
        f"linear, with the eigenvalue start up to 8 times faster. This counts {label}, which is "
        "the same on every machine; `make seconds` draws times. Our steps grow with the stage, so"
        " the stages that the eigenvalue start skips cost little.",
        table(["Edges", *STARTS, "Ratio (paper: up to 8)"], rows),
        "### Figure 7",
        "![Figure 7](shatterplots/figure7.svg)\n\nTheory puts the peak at N/2 = "
        f"{int(figure7.split('-')[0]) // 2} edges.",
        table(["Start", "Stages", "Es"], peaks),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--scales", nargs="+", required=True)
    parser.add_argument("--figure7")
    parser.add_argument("--missing", nargs="*", default=[])
    parser.add_argument("--seconds", action="store_true", help="only time Figure 6")
    given = parser.parse_args()
    folder = given.out / "shatterplots"

    def seconds(start: str, scale: str) -> float:
        before = time.perf_counter()
        graph = given.out / "graphs" / f"er-{scale}.txt"
        subprocess.run(["shatter", "--start", start, graph, "-o", "/dev/null"], check=True)
        return time.perf_counter() - before

    if given.seconds:
        draw_figure6(folder / "figure6-seconds.svg", given.scales, "seconds for ten runs", seconds)
        return
    parts = ["# The two papers, reproduced"]
    if given.missing:
        parts.append(f"Skipped for want of their files: {', '.join(given.missing)}.")
    parts += block_model_paper(given.out, given.missing) + shattering_points(folder, given.missing)
    parts += costs(folder, given.scales, given.figure7)
    write_whole(given.out / "results.md", "\n\n".join(parts) + "\n")


main()
