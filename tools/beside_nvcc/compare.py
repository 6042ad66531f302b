#!/usr/bin/env python3
"""Measures what oroc++ builds beside what nvcc builds. The two take turns, and each figure is a median."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable


def in_turns(measure: Callable[[int], float], rounds: int) -> tuple[float, float]:
    """Side 0 is ours and side 1 is nvcc's."""
    figures: tuple[list[float], list[float]] = ([], [])
    for turn in range(rounds):
        for side in (turn % 2, 1 - turn % 2):
            figures[side].append(measure(side))
    return statistics.median(figures[0]), statistics.median(figures[1])


def show(what: str, figures: tuple[float, float]) -> None:
    print(f"{what}: oroc++ {figures[0]:.4g}, nvcc {figures[1]:.4g}, ratio {figures[0] / figures[1]:.3f}", flush=True)


def until_first_line(command: list[str]) -> float:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        seconds = time.perf_counter() - start
    if process.returncode != 0:
        raise SystemExit(f"{command[0]} failed")
    return seconds


def launches(programs: list[str], rounds: int) -> None:
    show("a launch, in ns", in_turns(lambda side: float(subprocess.check_output([programs[side], "time"])), rounds))
    show("to the first result, in ms", in_turns(lambda side: 1e3 * until_first_line([programs[side]]), rounds))


def kernels(programs: list[str], arguments: list[str], rounds: int, timer: str) -> None:
    counts = set()

    def measure(side: int) -> float:
        with tempfile.NamedTemporaryFile("r") as output:
            environment = os.environ | {"CUDA_INJECTION64_PATH": timer, "KERNEL_TIMER_OUTPUT": output.name}
            subprocess.run([programs[side], *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
            count, nanoseconds = map(int, output.read().split())
        counts.add(count)
        return nanoseconds / 1e6

    show("kernels, in ms", in_turns(measure, rounds))
    if len(counts) != 1:
        raise SystemExit(f"the runs did not launch equally many kernels: {sorted(counts)}")


def libraries(programs: list[str], arguments: list[str], rounds: int) -> None:
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    results = defaultdict(set)

    def measure(side: int) -> float:
        for name, microseconds, result in map(
            str.split, subprocess.check_output([programs[side], *arguments], text=True).splitlines()
        ):
            times[name][side].append(float(microseconds))
            results[name].add(result)
        return 0

    in_turns(measure, rounds)
    for name, (ours, theirs) in times.items():
        show(f"{name}, in us", (statistics.median(ours), statistics.median(theirs)))
    if differing := [name for name, found in results.items() if len(found) != 1]:
        raise SystemExit(f"the results differ for {', '.join(differing)}")


def builds(compilers: list[str], arguments: list[str], rounds: int) -> None:
    targets = ["--targets=sm_90,compute_90,gfx1100", "-arch=sm_90"]

    def measure(side: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.run([compilers[side], targets[side], *arguments, "-w", "-o", f"{folder}/out"], check=True)
            return time.perf_counter() - start

    show("a build, in s", in_turns(measure, rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--timer", default="./kernel_timer.so", help="nvcc's shared build of kernel_timer.cu")
    parser.add_argument(
        "what",
        choices=["launches", "libraries", "kernels", "builds"],
        help="two builds of launches.cu, or of libraries.cu; two builds of any program; or the two compilers",
    )
    parser.add_argument("pair", nargs=2, help="ours, and then nvcc's")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the programs or the compilers")
    given = parser.parse_args()
    if given.what == "launches":
        launches(given.pair, given.rounds)
    elif given.what == "libraries":
        libraries(given.pair, given.arguments, given.rounds)
    elif given.what == "kernels":
        kernels(given.pair, given.arguments, given.rounds, os.path.abspath(given.timer))
    else:
        builds(given.pair, given.arguments, given.rounds)


if __name__ == "__main__":
    main()
