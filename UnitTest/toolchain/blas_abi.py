#!/usr/bin/env python3
"""Holds tools/spec/blas.txt against the real cuBLAS headers. Usage: blas_abi.py COMPILER CUDA_INCLUDE_FOLDER"""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))

from blas import read_enumerations, read_functions


def main() -> int:
    compiler, folder = sys.argv[1:3]
    if not Path(folder, "cublasLt.h").exists():
        print(f"Skipped: {folder} has no cuBLAS")
        return 0
    source = "#include <cublasLt.h>\n#include <cublas_v2.h>\n"
    for enumeration in read_enumerations():
        source += "".join(f"static_assert(CUBLAS{name} == {n});\n" for name, n, _ in enumeration.rows if n != "-")
    for f in read_functions():
        source += f"cublasStatus_t (*const pointerTo{f.name})({f.declared()}) = cublas{f.name};\n"
    return subprocess.run(
        [compiler, "-std=c++17", "-fsyntax-only", f"-I{folder}", "-xc++", "-"], input=source, text=True
    ).returncode


if __name__ == "__main__":
    sys.exit(main())
