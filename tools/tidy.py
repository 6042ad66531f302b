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

from device_names import HELPERS
from spec import ROOT

TOGETHER = [
    "Orochi/",
    "ParallelPrimitives/",
    "tools/OroBench/",
    "tools/orocc/",
    "HostDevice/compiler/",
    "UnitTest/loader/",
]
TOGETHER += ["UnitTest/dispatch/", "UnitTest/conformance/", "UnitTest/primitives/", "UnitTest/compile/"]
TOGETHER += [
    "UnitTest/host/",
    "UnitTest/real/",
    *(f"HostDevice/{name}/" for name in ("core", "graphs", "memory", "runtime")),
]
TOGETHER += ["HostDevice/execution/", "HostDevice/textures/", "UnitTest/meanings/"]
TOGETHER += [f"UnitTest/simulator/{name}/" for name in ("gpu", "instructions", "interpreter", "runtime", "tests")]
TOGETHER += [f"Toolchain/{name}/" for name in ("driver", "jobs", "passes", "runtime")] + ["UnitTest/toolchain/driver_"]
ALONE = ["UnitTest/conformance/cudart_test.cc", "UnitTest/conformance/bad_calls_test.cc"]
ALONE += ["UnitTest/toolchain/driver_fake_hipblas.cc"]
ALONE += ["Toolchain/runtime/cuda_view.cc"]  # it names our own declarations of the driver's constants

# Device code is checked as the host device would compile it, with the policy in this file.
KERNELS = "UnitTest/primitives/lint/kernels.h"
DEVICE_MACROS = [
    "-D__oro_global__=",
    "-D__oro_shared__=",
    "-D__oro_launch_bounds__(...)=",
    "-DORO_HOST_WAVE_SIZE=32",
    "-DORO_WAVE_SIZE=32",
]
BUILT_INS = "built-in headers"
CHECKS = "the checking mode"


def built_in_headers() -> list[str]:
    """Those that stand by themselves on the host device. The rest are reached through them, or are for one vendor."""
    folder = ROOT / "Orochi/device"
    paths = []
    for name in ("intrinsics", "include", "std"):
        if not (found := list((folder / name).rglob("*.h"))):
            raise SystemExit(f"{folder / name} has no headers")
        paths += found
    paths += [folder / "libraries" / name for name in ("cub.h", "curand.h", "mma.h")]
    return [
        str(path)
        for path in sorted(paths)
        if path.relative_to(folder).as_posix() not in HELPERS | {"include/cub/cub.h"}
    ]


def standard_headers(build: Path) -> Path:
    """A folder in which ours have the standard's names, as they do in a kernel."""
    (folder := build / "std").mkdir(exist_ok=True)
    for path in (ROOT / "Orochi/device/std").glob("*.h"):
        for name in {path.stem, path.name.removeprefix("c")}:
            (folder / name).write_text(f'#include "{path}"\n')
    return folder


def check(build: Path, name: str, files: list[str], flags: list[str]) -> bool:
    unit = build / f"tidy-{name.replace('/', '-')}.cc"
    unit.write_text("".join(f'#include "{file}" // NOLINT\n' for file in files))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", "-std=c++17", *flags]
    if name == KERNELS:  # an index within a tile has 32 bits on purpose
        command.insert(1, "--checks=-bugprone-implicit-widening-of-multiplication-result")
        command.insert(1, "--header-filter=ParallelPrimitives/|Orochi/Orochi")  # the other groups have the rest
    if name in (BUILT_INS, CHECKS):  # their macros take types and operators, which cannot stand in parentheses
        command.insert(1, "--checks=-bugprone-macro-parentheses")
    if name in (KERNELS, BUILT_INS, CHECKS):  # they call themselves system headers, to keep warnings from users
        command.insert(1, "--system-headers")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    print(result.stdout, end="")
    if result.returncode != 0:
        print(f"{name} failed with the status {result.returncode}: {result.stderr}")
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
        if group in TOGETHER and str(path) in files[group]:  # a second program has it, with other flags
            continue
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem").replace("-idirafter ", "-idirafter"))
        flags[group] = [f"-I{ROOT}", *(word for word in words if word.startswith(("-D", "-I", "-i")))]
        if str(path) not in files[group]:
            files[group].append(str(path))
    if not files:
        raise SystemExit(f"{build} compiles none of the sources in {ROOT}")
    intrinsics = [str(ROOT / f"Orochi/device/intrinsics/{name}.h") for name in ("atomics", "bits", "vector_types")]
    files[KERNELS] = [str(ROOT / "HostDevice/language/prelude.h"), *intrinsics, str(ROOT / KERNELS)]
    flags[KERNELS] = [f"-I{ROOT}", f"-I{ROOT / 'Orochi'}", *DEVICE_MACROS]
    files[CHECKS] = [str(ROOT / "HostDevice/language/prelude.h")]
    flags[CHECKS] = [*DEVICE_MACROS, "-DORO_HOST_CHECKS"]
    files[BUILT_INS] = [str(ROOT / "HostDevice/language/prelude.h"), *built_in_headers()]
    flags[BUILT_INS] = [*DEVICE_MACROS, f"-I{standard_headers(build)}", f"-I{ROOT / 'Orochi/device/include'}"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda group: check(build, group, files[group], flags[group]), files))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
