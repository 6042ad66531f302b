#!/usr/bin/env python3
"""Runs clang-tidy on every source of a build.

Most of its time goes into the standard headers and GoogleTest, so sources that can share a translation unit are
checked together.
"""

import json
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from spec import ROOT

TOGETHER = ["Orochi/", "ParallelPrimitives/", "Test/OroBench/", "HostDevice/compiler/", "UnitTest/loader/"]
TOGETHER += ["UnitTest/dispatch/", "UnitTest/conformance/", "UnitTest/primitives/", "UnitTest/compile/"]
ALONE = ("UnitTest/conformance/cudart_test.cc",)

# Device code is checked as the host device would compile it, in one of its variants.
KERNELS = ("sort.h", "sort_small.h", "scan.h", "select.h", "reduce.h")
KERNEL_MACROS = """__oro_global__= __oro_shared__= ORO_HOST_WAVE_SIZE=32 ORO_WAVE_SIZE=32 THREADS=256 ITEMS=8
    LOOK_BACK=4 PREFETCH=1 SHARED_BYTES=65536 TYPE=int KEY=u64 VALUE=u32 OFFSET=u32 HAS_VALUES=true
    IS_FLOAT=false TRACKS_ORIGIN=true IS_PREDICATE=0 USES_FLAGS=true"""


def check(build: Path, name: str, files: list[str], flags: list[str]) -> bool:
    unit = build / f"tidy-{name.replace('/', '-')}.cc"
    unit.write_text("".join(f'#include "{file}" // NOLINT\n' for file in files))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", "-std=c++17", *flags]
    if name in KERNELS:  # an index within a tile has 32 bits on purpose
        command.insert(1, "--checks=-bugprone-implicit-widening-of-multiplication-result")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    print(result.stdout, end="")
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    files: dict[str, list[str]] = defaultdict(list)
    flags: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if not path.is_relative_to(ROOT) or path.is_relative_to(build) or path.suffix == ".cu":
            continue
        name = path.relative_to(ROOT).as_posix()
        group = next((folder for folder in TOGETHER if name.startswith(folder) and name not in ALONE), name)
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags[group] = [f"-I{ROOT}", *(word for word in words if word.startswith(("-D", "-I", "-isystem")))]
        if str(path) not in files[group]:
            files[group].append(str(path))
    (build / "expression.h").write_text("1\n")
    for kernel in KERNELS:
        files[kernel] = [str(ROOT / "HostDevice/language/prelude.h"), str(ROOT / "ParallelPrimitives/kernels" / kernel)]
        flags[kernel] = [f"-I{build}", f"-I{ROOT / 'Orochi'}", *(f"-D{macro}" for macro in KERNEL_MACROS.split())]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda group: check(build, group, files[group], flags[group]), files))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
