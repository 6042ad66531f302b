#!/usr/bin/env python3
"""Compiles and runs the manual's examples on the host device, and compares their output with their comments."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from spec import ROOT

PRELUDE = """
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


def programs(folder: Path) -> list[str]:
    """Those that stand whole, and one with all the others. Kernels that start with a file's name are written to it."""
    whole: list[str] = []
    bodies: list[str] = []
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
        text = page.read_text("utf-8")
        for match in re.finditer(r"(?ms)^```(cpp|cuda)\n(.*?)^```", text):
            line = text.count("\n", 0, match.start(2)) + 1
            code = f'#line {line} "{page.relative_to(ROOT)}"\n{match[2]}'
            if match[1] == "cpp":
                (whole if "int main(" in code else bodies).append(code)
                continue
            if name := re.match(r"// (\w+\.cu)\n", match[2]):
                (folder / name[1]).write_text(match[2], "utf-8")
            bodies.append(f'Oro::Program::fromSource(R"snippet({code})snippet");')
    scopes = "".join(f"{{\nOro::Device().select();\n{body}\n}}\n" for body in bodies)
    return [*whole, f"{PRELUDE}int main() {{\n{scopes}}}\n"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a static build's folder")
    build = parser.parse_args().build.resolve()
    environment = os.environ | {"ORO_BACKEND": "host", "ORO_CACHE_DIR": str(build / "kernel-cache")}
    compiler = ["c++", "-std=c++17", "-Wall", "-Werror", f"-I{ROOT}", "-xc++", "-", f"-L{build}/lib", "-o", "example"]
    compiler.append(f"-Wl,-rpath,{build}/lib")  # where the host device is
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for source in programs(Path(folder)):
            subprocess.run([*compiler, "-lOrochiPrimitives", "-lOrochi"], input=source.encode(), cwd=folder, check=True)
            run = subprocess.run(["./example"], cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
            actual, expected = run.stdout.decode().splitlines(), re.findall(r"// prints (.*)", source)
            print(f"{len(expected)} lines are right" if actual == expected else f"{actual} should be {expected}")
            failures += actual != expected
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
