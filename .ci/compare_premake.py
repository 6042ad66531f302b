#!/usr/bin/env python3
"""Compares the sources and options of premake5.lua with CMake's, and builds nothing."""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The targets of CMake that make up a project of premake, where they differ.
TARGETS = {
    "Orochi": ["Orochi", "OrochiPlatform", "OrochiSupport", "OrochiPrimitives"],
    "UnitTest": ["Conformance", "PrimitivesTests", "TestSupport"],
}

# They concern only shared libraries, installation, warnings or the CUDA toolkit.
UNCOMPARED = re.compile(r"ORO_BUILDING.*|ORO_INSTALL_FOLDER|ORO_TEST_CUDART|OROCHI_ENABLE_CUEW|GTEST_.*|/[Ww].*")

Settings = dict[str, set[str]]

CLIENT = """cmake_minimum_required(VERSION 3.21)
project(Client CXX)
add_library(before OBJECT {root}/Orochi/Orochi.cpp)
include({root}/Orochi/enable_cuew.cmake)
add_library(after OBJECT {root}/Orochi/Orochi.cpp)
"""


def modules_of(source: Path) -> set[str]:
    """The .cc files that a source includes, or else the source itself. Those of contrib define nothing."""
    if "contrib" in source.parts[-4:]:
        return set()
    names = re.findall(r'(?m)^#include "(.*\.cc)"', source.read_text("utf-8"))
    included = {module for name in names for module in modules_of((source.parent / name).resolve())}
    return included | (set() if included and source.suffix == ".cpp" else {source.relative_to(ROOT).as_posix()})


def read_premake(action: str, system: str) -> dict[str, Settings]:
    text = subprocess.check_output(["lua5.4", ".ci/record_premake.lua", action, system], cwd=ROOT, text=True)
    projects: dict[str, Settings] = {"": defaultdict(set)}
    for project, function, value in (line.split("\t") for line in text.splitlines()):
        inherited = defaultdict(set, {key: set(values) for key, values in projects[""].items()})
        settings = projects.setdefault(project, inherited)
        if function == "files":
            sources = list(ROOT.glob(value.replace("**.", "**/*.")))
            if not sources:
                raise SystemExit(f"premake5.lua: {value} matches no file")
            settings[function].update(*map(modules_of, sources))
        else:
            settings[function].add(value.partition("=")[0])
    del projects[""]
    return projects


def read_cmake(source: Path, build: Path, *options: str) -> dict[str, Settings]:
    api = build / ".cmake/api/v1"
    (api / "query").mkdir(parents=True)
    (api / "query/codemodel-v2").touch()
    subprocess.run(["cmake", "-S", source, "-B", build, *options], stdout=subprocess.DEVNULL, check=True)
    targets: dict[str, Settings] = {}
    for path in api.glob("reply/target-*.json"):
        target = json.loads(path.read_text("utf-8"))
        settings = targets[target["name"]] = defaultdict(set)
        for group in target.get("compileGroups", []):
            words = " ".join(part["fragment"] for part in group.get("compileCommandFragments", [])).split()
            settings["files"].update(target["sources"][i]["path"] for i in group["sourceIndexes"])
            settings["defines"].update(entry["define"].partition("=")[0] for entry in group.get("defines", []))
            settings["buildoptions"].update(word for word in words if word.startswith("/"))
            settings["cppdialect"].update(word[5:].upper() for word in words if word.startswith("-std="))
        parts = [part["fragment"] for part in target.get("link", {}).get("commandFragments", [])]
        settings["links"].update(part[2:] for part in parts if part.startswith("-l"))
    return targets


def differences(premake: dict[str, Settings], cmake: dict[str, Settings], is_msvc: bool) -> list[str]:
    found = [f"premake lacks {name}" for name in TARGETS if name not in premake]
    for project, settings in premake.items():
        for key in ("files", "defines", "buildoptions", "cppdialect", *([] if is_msvc else ["links"])):
            ours = {value for target in TARGETS.get(project, [project]) for value in cmake[target][key]}
            extra = set() if key == "links" else settings[key] - ours  # CMake omits what this C library includes
            for side, values in (("premake", ours - settings[key]), ("CMake", extra)):
                missing = sorted(value for value in values if not UNCOMPARED.fullmatch(value))
                found += [f"{project}: {side} lacks {value} in {key}" for value in missing]
    return found


def main() -> int:
    options = ["-DOROCHI_BUILD_TESTS=ON", "-DOROCHI_BENCH_CUB=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON"]
    problems = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Our CMake files only test the variable MSVC, so setting it shows what they would give that compiler.
        for action, system, more in (("gmake2", "linux", []), ("vs2022", "windows", ["-DMSVC=ON"])):
            cmake = read_cmake(ROOT, folder / action, *options, *more)
            problems += [f"{action}: {text}" for text in differences(read_premake(action, system), cmake, bool(more))]
        (folder / "CMakeLists.txt").write_text(CLIENT.format(root=ROOT), "utf-8")
        client = read_cmake(folder, folder / "client", "-DMSVC=ON")
    for target in ("before", "after"):
        if "/bigobj" not in client[target]["buildoptions"]:
            problems.append(f"enable_cuew.cmake does not give /bigobj to a target made {target} it")
    print("\n".join(problems) or "premake5.lua agrees with CMake")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
