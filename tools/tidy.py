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


def check(build: Path, name: str, files: list[str], flags: list[str]) -> bool:
    unit = build / f"tidy-{name.replace('/', '-')}.cc"
    unit.write_text("".join(f'#include "{file}" // NOLINT\n' for file in files))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", "-std=c++17", *flags]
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
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda group: check(build, group, files[group], flags[group]), files))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
