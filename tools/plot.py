#!/usr/bin/env python3
"""Draws OroBench's JSON as an SVG: CUB's time over ours, for sorts. Usage: plot.py RESULTS > PLOT"""

import json
import math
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


def x_of(count: float) -> float:
    return round(50 + (math.log2(count) - 10) * 30, 1)


def y_of(ratio: float) -> float:
    return round(300 - math.log2(min(max(ratio, 0.8), 6.0)) * 100, 1)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def main() -> None:
    report = json.loads(Path(sys.argv[1]).read_text("utf-8-sig"))
    points: dict[str, list[str]] = defaultdict(list)
    for result in report["results"]:
        if result["peer"] == "CUB" and result["case"] in CURVES:
            points[result["case"]].append(f"{x_of(result['count'])},{y_of(result['peerOverOurs'])}")
    parts = ['<rect width="800" height="375" fill="white"/>', label(320, 20, "CUB's time over ours, for sorts")]
    for ratio in (0.8, 1.0, 1.2, 1.5, 2.0, 3.0, 4.0, 6.0):
        parts.append(f'<path d="M50 {y_of(ratio)}H590" stroke="{"#333" if ratio == 1 else "#ddd"}"/>')
        parts.append(label(42, y_of(ratio) + 4, f"{ratio:.1f}", "end"))
    parts += [label(x_of(2**power), 348, f"2^{power}") for power in range(10, 29, 2)]
    parts.append(label(320, 367, f"items; {report['system']}"))
    for row, case in enumerate(case for case in CURVES if case in points):
        name, colour = CURVES[case]
        style = f'stroke="{colour}" stroke-width="2"' + (' stroke-dasharray="5 4"' if "uniform" in case else "")
        parts.append(f'<polyline points="{" ".join(points[case])}" fill="none" {style}/>')
        parts.append(f'<path d="M602 {56 + 20 * row}h22" {style}/>')
        parts.append(label(630, 60 + 20 * row, name, "start"))
    print('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 375" font-family="sans-serif" font-size="12">')
    print("\n".join(parts) + "\n</svg>")


if __name__ == "__main__":
    main()
