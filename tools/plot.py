#!/usr/bin/env python3
"""Draws OroBench's JSON as an SVG of CUB's time over ours. Usage: plot.py RESULTS... > PLOT"""

import json
import math
import statistics
import sys
from collections import defaultdict
from html import escape
from pathlib import Path

# What applications sort, and then uniform keys, which are drawn with dashes.
CURVES = {
    "keys64/ids": ("64-bit ids with duplicates", "#0072b2"),
    "pairs64/morton": ("63-bit Morton codes, pairs", "#009e73"),
    "pairs64/splats-45-bits": ("Splats, pairs", "#d55e00"),
    "keys32/zipf": ("32-bit Zipf keys", "#cc79a7"),
    "pairs32/floats": ("Normal floats, pairs", "#e69f00"),
    "pairs32/morton": ("30-bit Morton codes, pairs", "#56b4e9"),
    "keys64/uniform": ("Uniform 64-bit keys", "#333333"),
    "keys32/uniform": ("Uniform 32-bit keys", "#999999"),
}
RATIOS = (0.6, 0.8, 1.0, 1.5, 2.0, 3.0, 4.0)
PANEL_HEIGHT = 290

Point = tuple[float, float]  # a count and a ratio


def x_of(count: float) -> float:
    return round(50 + (math.log2(count) - 10) * 30, 1)


def y_of(ratio: float) -> float:
    return round(195 - math.log2(min(max(ratio, RATIOS[0]), RATIOS[-1])) * 80, 1)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def axes(title: str) -> list[str]:
    parts = [label(320, 22, title)]
    for ratio in RATIOS:
        parts.append(f'<path d="M50 {y_of(ratio)}H590" stroke="{"#333" if ratio == 1 else "#ddd"}"/>')
        parts.append(label(42, y_of(ratio) + 4, f"{ratio:.1f}", "end"))
    return parts + [label(x_of(2**power), 274, f"2^{power}") for power in range(10, 29, 2)]


def curve(row: int, name: str, colour: str, points: list[Point]) -> list[str]:
    style = f'stroke="{colour}" stroke-width="2"' + (' stroke-dasharray="5 4"' if "Uniform" in name else "")
    line = " ".join(f"{x_of(count)},{y_of(ratio)}" for count, ratio in sorted(points))
    return [
        f'<polyline points="{line}" fill="none" {style}/>',
        f'<path d="M602 {56 + 20 * row}h22" {style}/>',
        label(630, 60 + 20 * row, name, "start"),
    ]


def sorts(points: dict[str, list[Point]]) -> list[str]:
    parts = axes("CUB's time over ours, for sorts of applications' keys")
    for row, case in enumerate(case for case in CURVES if case in points):
        parts += curve(row, *CURVES[case], points[case])
    return parts


def cells(points: list[Point]) -> list[str]:
    """A dot for each cell, and lines through groups of them whose counts are within a factor of four."""
    groups: dict[int, list[float]] = defaultdict(list)
    for count, ratio in points:
        groups[int(math.log2(count - 1)) | 1].append(ratio)
    dots = "".join(f"M{x_of(count)} {y_of(ratio)}h0" for count, ratio in points)
    return [
        *axes("The same for all algorithms on seeded data; the top line is 4 or more"),
        f'<path d="{dots}" stroke="#aaa" stroke-width="3" stroke-linecap="round"/>',
        *curve(0, "Geometric mean", "#0072b2", [(2**p, statistics.geometric_mean(r)) for p, r in groups.items()]),
        *curve(1, "Worst", "#d55e00", [(2**p, min(r)) for p, r in groups.items()]),
    ]


def main() -> None:
    reports = [json.loads(Path(path).read_text("utf-8-sig")) for path in sys.argv[1:]]
    points: dict[str, list[Point]] = defaultdict(list)
    for result in (result for report in reports for result in report["results"] if result["peer"] == "CUB"):
        case = "cliffs" if result["case"].startswith("cliffs/") else result["case"]
        points[case].append((result["count"], result["peerOverOurs"]))
    height = 2 * PANEL_HEIGHT + 15
    font = 'font-family="sans-serif" font-size="12"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {height}" {font}>')
    print(f'<rect width="800" height="{height}" fill="white"/>', *sorts(points), sep="\n")
    print(f'<g transform="translate(0 {PANEL_HEIGHT})">', *cells(points["cliffs"]), "</g>", sep="\n")
    print(label(320, height - 8, f"items; {reports[0]['system']}"), "</svg>", sep="\n")


if __name__ == "__main__":
    main()
