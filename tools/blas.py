"""The headers and entry points of cuBLAS and hipBLAS, from tools/spec/blas.txt."""

import re
from dataclasses import dataclass

from output import BANNER, header, lines
from spec import ROOT

TYPES = {"H": "__half", "S": "float", "D": "double", "C": "cuComplex", "Z": "cuDoubleComplex"}
REALS = {"H": "__half", "S": "float", "D": "double", "C": "float", "Z": "double"}
HIP_TYPES = {"__half": "hipblasHalf", "cuComplex": "hipComplex", "cuDoubleComplex": "hipDoubleComplex"}
HIP_TYPES |= {"cudaDataType": "hipDataType", "cudaStream_t": "hipStream_t"}


@dataclass
class Enumeration:
    name: str
    hip_name: str
    rows: list[tuple[str, str, str]]  # a name after the vendor's prefix, and the two numbers


@dataclass
class Function:
    name: str
    section: str
    kind: str
    own: str
    is_for_hip: bool
    parameters: list[tuple[str, str]]

    def declared(self) -> str:
        return ", ".join(f"{kind} {name}" for kind, name in self.parameters)

    def arguments(self, start: int = 0) -> str:
        return ", ".join(name for _, name in self.parameters[start:])


def spec_text() -> str:
    return re.sub(r"(?m)^#.*\n", "", (ROOT / "tools/spec/blas.txt").read_text("utf-8"))


def read_enumerations() -> list[Enumeration]:
    found = []
    for name, hip_name, prefix, body in re.findall(r"(?m)^enum (\w+) (\w+) (\S+)\n((?: .*\n)+)", spec_text()):
        start = prefix if prefix.startswith("LT_") else "_" + prefix.removeprefix("-")
        rows = [(start + value, ours, hips) for value, ours, hips in map(str.split, body.split(","))]
        found.append(Enumeration(name, hip_name, rows))
    return found


def read_functions() -> list[Function]:
    words = dict(re.findall(r"(?m)^let (\w+) (.*)", spec_text()))

    def expanded(parameters: str) -> list[str]:
        return [
            each for part in parameters.split(", ") for each in (expanded(words[part]) if part in words else [part])
        ]

    found, section = [], ""
    for title, head, parameters in re.findall(r"(?m)^(?:section (.*)|(.*): (.*))", spec_text()):
        section = title or section
        if title:
            continue
        pattern, letters, kind, *rest = head.split()
        for letter in letters:
            spellings = {"?": letter, "@": letter.lower(), "$": {"C": "Sc", "Z": "Dz"}.get(letter, letter)}
            name = pattern.translate(str.maketrans(spellings | {"%": "Cs" if letter == "C" else "Zd"}))
            text = "\n".join(
                expanded(parameters) if kind == "written" else ["cublasHandle_t handle", *expanded(parameters)]
            )
            text = re.sub(r"\bR\b", REALS.get(letter, ""), re.sub(r"\bT\b", TYPES.get(letter, ""), text))
            own = rest[0] if kind == "own" else ""
            found.append(Function(name, section, kind, own, "cuda" not in rest, re.findall(r"(.*) (\w+)", text)))
    return found


def typedef(name: str, values: list[str]) -> str:
    return f"typedef enum {{\n{lines(f'    {value},' for value in values)}}} {name};\n"


def translator(name: str, pairs: list[tuple[str, str]]) -> str:
    firsts = dict(reversed([pair for pair in pairs if "-" not in pair]))
    cases = "".join(f"value == {given} ? {made} : " for given, made in reversed(firsts.items()))
    return f"ORO_STATIC int {name}(int value) {{ return {cases}ORO_BLAS_NO_SUCH_VALUE; }}\n"


def with_data_type(function: Function, prefix: str, parameters: list[tuple[str, str]]) -> str:
    """Before CUDA 11 and ROCm 7, a data type stood for the compute type."""
    if ("cublasComputeType_t", "computeType") not in function.parameters:
        return ""
    data_type = "cudaDataType" if prefix == "cu" else "hipDataType"
    declared = ", ".join(f"{data_type if name == 'computeType' else kind} {name}" for kind, name in parameters)
    compute = "oroBlasComputeTypeOf(computeType)"
    compute = compute if prefix == "cu" else f"(hipblasComputeType_t)oroToHip_cublasComputeType_t({compute})"
    call = f"{prefix}blas{function.name}({function.arguments().replace('computeType', compute)})"
    overload = f"ORO_STATIC {prefix}blasStatus_t {prefix}blas{function.name}({declared}) {{ return {call}; }}"
    return f'#ifdef __cplusplus\nextern "C++" {{ {overload} }}\n#endif\n'


def cuda_header(enumerations: list[Enumeration], functions: list[Function]) -> str:
    text = '#include "blas_types.h"\n\n'
    for e in enumerations:
        text += typedef(e.name, [f"CUBLAS{name} = {ours}" for name, ours, _ in e.rows if ours != "-"])
        text += translator(f"oroToHip_{e.name}", [(ours, hips) for _, ours, hips in e.rows])
        text += translator(f"oroFromHip_{e.name}", [(hips, ours) for _, ours, hips in e.rows])
    text += '\n#include "blas_helpers.h"\n\n'
    for f in functions:
        text += f"ORO_CALL(cublasStatus_t, cublas{f.name}, oro_cublas{f.name}, ({f.declared()}), ({f.arguments()}))\n"
        text += with_data_type(f, "cu", f.parameters)
    return header(text + lines(f"#define cublas{f.name}_v2 cublas{f.name}" for f in functions if f.name[:2] != "Lt"))


def hip_wrapper(function: Function, enumerations: list[Enumeration]) -> str:
    names = {e.name for e in enumerations}
    parameters, arguments, after = [], [], ""
    for kind, name in function.parameters:
        parameters.append(
            (re.sub(r"\w+", lambda w: HIP_TYPES.get(w[0], w[0].replace("cublas", "hipblas")), kind), name)
        )
        arguments.append(f"({kind})oroFromHip_{kind}({name})" if kind in names else f"({kind}){name}")
        if (given := kind.removesuffix("*")) in names and given != kind:
            after = f"if (status == 0) *{name} = ({given.replace('cublas', 'hipblas')})oroToHip_{given}(*{name}); "
    declared = ", ".join(f"{kind} {name}" for kind, name in parameters)
    return (
        f"ORO_STATIC hipblasStatus_t hipblas{function.name}({declared}) {{ "
        f"const int status = cublas{function.name}({', '.join(arguments)}); {after}"
        "return (hipblasStatus_t)oroToHip_cublasStatus_t(status); }\n"
    ) + with_data_type(function, "hip", parameters)


def hip_header(enumerations: list[Enumeration], functions: list[Function]) -> str:
    text = '#include "cublas.gen.h"\n\n'
    for e in enumerations:
        text += typedef(e.hip_name, [f"HIPBLAS{name} = {hips}" for name, _, hips in e.rows if hips != "-"])
    statuses = "".join(f'status == {n} ? "HIPBLAS{name}" : ' for name, _, n in enumerations[0].rows if n != "-")
    text += "ORO_STATIC const char* hipblasStatusToString(hipblasStatus_t status) "
    text += f'{{ return {statuses}"<undefined hipblasStatus_t value>"; }}\n'
    text += '\n#include "hipblas_types.h"\n\n'
    return header(text + "".join(hip_wrapper(f, enumerations) for f in functions if f.is_for_hip))


def entries(enumerations: list[Enumeration], functions: list[Function]) -> str:
    text = BANNER + '#include "entry.h"\n\nnamespace orochi::blas {\n\n'
    for f in functions:
        if f.kind == "written":
            continue
        own = f"[&] {{ own::{f.own}(*handle, {f.arguments(1)}); }}" if f.own else "{}"
        text += (
            f'extern "C" cublasStatus_t oro_cublas{f.name}({f.declared()}) {{ '
            f'static Function function = {{"{f.name}"}}; return call(function, {own}, {f.arguments()}); }}\n'
        )
    statuses = "".join(f'status == {n} ? "CUBLAS{name}" : ' for name, n, _ in enumerations[0].rows if n != "-")
    text += f'extern "C" const char* oro_cublasGetStatusName(int status) {{ return {statuses}"<unknown>"; }}\n'
    return text + "\n} // namespace orochi::blas\n"


def blas_files() -> dict[str, str]:
    enumerations, functions = read_enumerations(), read_functions()
    return {
        "Toolchain/include/oro_libraries/cublas.gen.h": cuda_header(enumerations, functions),
        "Toolchain/include/oro_libraries/hipblas.gen.h": hip_header(enumerations, functions),
        "Toolchain/libraries/blas/entry.gen.cc": entries(enumerations, functions),
    }
