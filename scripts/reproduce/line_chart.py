"""Lines on linear axes as SVG, for the two figures that set runs of `shatter` side by side."""

import math

Curve = list[tuple[float, float]]

COLOURS = ["#0072b2", "#d55e00"]
LEFT, TOP, WIDTH, HEIGHT = 80, 40, 560, 320


def ticks(highest: float) -> list[float]:
    decade = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(decade * factor for factor in (1, 2, 5, 10) if 5 * decade * factor >= highest)
    return [step * index for index in range(math.ceil(highest / step) + 1)]


def text(x: float, y: float, content: str, more: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {more}>{content}</text>'


def line_chart(title: str, x_label: str, y_label: str, curves: dict[str, Curve]) -> str:
    xs, ys = (
        ticks(max(point[axis] for curve in curves.values() for point in curve)) for axis in (0, 1)
    )

    def place(x: float, y: float) -> tuple[float, float]:
        return LEFT + WIDTH * x / xs[-1], TOP + HEIGHT * (1 - y / ys[-1])

    def line(curve: Curve, colour: str) -> str:
        points = " ".join("{:.1f},{:.1f}".format(*place(x, y)) for x, y in curve)
        return f'<polyline fill="none" stroke="{colour}" points="{points}"/>'

    parts = [
        text(LEFT, 22, title, 'font-size="15"'),
        text(LEFT + WIDTH / 2, TOP + HEIGHT + 38, x_label),
        text(-TOP - HEIGHT / 2, 20, y_label, 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for x in xs:
        parts += [
            line([(x, 0), (x, ys[-1])], "#ddd"),
            text(place(x, 0)[0], TOP + HEIGHT + 17, f"{x:g}"),
        ]
    for y in ys:
        label = text(LEFT - 6, place(0, y)[1] + 4, f"{y:g}", 'text-anchor="end"')
        parts += [line([(0, y), (xs[-1], y)], "#ddd"), label]
    for index, (name, curve) in enumerate(curves.items()):
        colour = COLOURS[index]
        parts += [
            line(curve, colour),
            text(LEFT + WIDTH / 2, TOP + 18 * (index + 1), name, f'fill="{colour}"'),
        ]
        for x, y in (place(*point) for point in curve):
            parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.5" fill="{colour}"/>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="670" height="410" '
        'font-family="sans-serif" font-size="12">\n<rect width="670" height="410" '
        'fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
