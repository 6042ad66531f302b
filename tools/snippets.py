#!/usr/bin/env python3
"""Checks the manual's links, runs its examples on the host device, and compares their output with their comments."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from spec import ROOT

PRELUDE = """
#include <Orochi/GpuMemory.h>
#include <Orochi/Graph.h>
#include <Orochi/Kernel.h>
#include <Orochi/Texture.h>
#include <ParallelPrimitives/Primitives.h>
#include <fstream>
#include <iostream>
#include <numeric>
template <class T> Oro::Buffer<T> buffer(std::initializer_list<T> values) {
    return Oro::Buffer<T>(std::vector<T>(values));
}
template <class T> auto print(const T& value) -> decltype(void(std::cout << value)) { std::cout << value << '\\n'; }
template <class T> void printAll(const T& values) {
    for (const auto& value : values) std::cout << (&value == &*values.begin() ? "" : " ") << +value;
    std::cout << '\\n';
}
template <class T> void print(const Oro::BufferView<T>& values) { printAll(values.download()); }
template <class T> void print(const Oro::PinnedBuffer<T>& values) { printAll(values); }
"""


def pages() -> list[Path]:
    return sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page: Path) -> str:
    """A page without its blocks of code, with every line in its place."""
    return re.sub(r"(?ms)^```.*?^```", lambda block: "\n" * block[0].count("\n"), page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives a page's headings. It numbers those that repeat."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{earlier}" if (earlier := names[:i].count(name)) else name for i, name in enumerate(names)}


def broken_links(page: Path) -> Iterator[str]:
    """A message for each relative link whose file or heading does not exist."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.finditer(r"\]\((?!\w+:)([^)\s]+)", text):
        path, _, anchor = link[1].partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            line = text.count("\n", 0, link.start()) + 1
            yield f"{page.relative_to(ROOT)}:{line}: the link to {link[1]} is broken"


def programs(folder: Path) -> list[str]:
    """Those that stand whole, and one with all the others. Kernels that start with a file's name are written to it."""
    whole: list[str] = []
    bodies: list[str] = []
    for page in pages():
        text = page.read_text("utf-8")
        for match in re.finditer(r"(?ms)^```(cpp|cuda)\n(.*?)^```", text):
            line = text.count("\n", 0, match.start(2)) + 1
            code = f'#line {line} "{page.relative_to(ROOT)}"\n{match[2]}'
            if match[1] == "cpp":
                (whole if "int main(" in code else bodies).append(code)
                continue
            if "int main(" in code:  # for oroc++
                continue
            if name := re.match(r"// (\w+\.cu)\n", match[2]):
                (folder / name[1]).write_text(match[2], "utf-8")
            bodies.append(f'Oro::Program::fromSource(R"snippet({code})snippet");')
    scopes = "".join(f"{{\nOro::Device().select();\n{body}\n}}\n" for body in bodies)
    return [*whole, f"{PRELUDE}int main() {{\n{scopes}}}\n"]


def whole_programs() -> list[str]:
    blocks = (block for page in pages() for block in re.findall(r"(?ms)^```cuda\n(.*?)^```", page.read_text("utf-8")))
    return [block for block in blocks if "int main(" in block]


def failing_programs(build: Path) -> int:
    environment = os.environ | {"ORO_BACKEND": "host", "ORO_CACHE_DIR": str(build / "kernel-cache")}
    compiler = ["c++", "-std=c++17", "-Wall", "-Werror", f"-I{ROOT}", "-xc++", "-", f"-L{build}/lib", "-o", "example"]
    compiler.append(f"-Wl,-rpath,{build}/lib")  # where the host device is
    libraries = ["-lOrochiPrimitives", "-lOrochi"]
    if "OROCHI_LINK_ZSTD:BOOL=ON" in (build / "CMakeCache.txt").read_text("utf-8"):
        libraries.append("-lzstd")  # for OrochiUtils
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        of_library = [(source, [*compiler, *libraries]) for source in programs(Path(folder))]
        orocxx = [f"{build}/bin/oroc++", "--targets=host32", "example.cu", "-o", "example"]
        for source, command in of_library + [(source, orocxx) for source in whole_programs()]:
            Path(folder, "example.cu").write_text(source, "utf-8")
            subprocess.run(command, input=source.encode(), cwd=folder, check=True)
            run = subprocess.run(["./example"], cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
            actual, expected = run.stdout.decode().splitlines(), re.findall(r"// prints (.*)", source)
            print(f"{len(expected)} lines are right" if actual == expected else f"{actual} should be {expected}")
            failures += actual != expected
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, nargs="?", help="a static build's folder; without it, no example is run")
    build = parser.parse_args().build
    broken = [message for page in pages() for message in broken_links(page)]
    print("\n".join(broken) or "the links are right", flush=True)
    failures = failing_programs(build.resolve()) if build else 0
    return 1 if broken or failures else 0


if __name__ == "__main__":
    sys.exit(main())
