"""Writes the entry points of oroc++'s runtime and their tables, in Toolchain/runtime."""

import re
from dataclasses import replace

from output import BANNER, header, in_namespace, lines
from runtime_spec import Declaration, Entry, Error, Target, fields, listed
from spec import HIP_HEADERS, Parameter, hip_spelling

FOLDER = "Toolchain/runtime/"
PER_THREAD = "ORO_STREAMED"
NEEDS_NOTHING, NEEDS_DRIVERS = listed("needs no driver"), listed("needs no current device")
RENAMED_FIELDS = {"requestedHandleTypes": "requestedHandleType", "nvSciSyncObj": "NvSciSyncObj"}

# What belongs to one vendor, and so decides who serves a call where both vendors have a GPU.
OWNED_HANDLE = r"oro(Stream|Event|Graph|GraphExec|Module|MemPool|Array|Array_const)_t"
MAKES_HANDLE = r".*(Create|Instantiate|ModuleLoad|EndCapture|GraphClone|Malloc.*Array|IpcOpenEvent).*"
ALLOCATES = r"Malloc(Pitch|Managed|Async|FromPoolAsync)?|MemAllocPitch|ExtMallocWithFlags"
PINS = r"HostAlloc|HostMalloc|MallocHost|MemAllocHost"


def stream_of(entry: Entry) -> str:
    streams = (p.name for p in entry.parameters if p.type in ("cudaStream_t", "CUstream", "hipStream_t"))
    return "" if "Destroy" in entry.name else next(streams, "")


def asynchronous(entry: Entry, entries: list[Entry]) -> Entry | None:
    """What does the same in a stream."""
    if not re.search("Mem(cpy|set)", entry.name):
        return None
    return next((e for e in entries if e.name == entry.name + "Async"), None)


def has_default_stream(entry: Entry, entries: list[Entry]) -> bool:
    return bool(stream_of(entry) or "DEFAULT_STREAM" in entry.arguments or asynchronous(entry, entries))


def is_owned(taken: Parameter) -> bool:
    is_address = taken.type in ("void*", "const void*", "oroDeviceptr_t") and taken.name in ("ptr", "dst", "src")
    return is_address or (bool(re.fullmatch(OWNED_HANDLE, taken.type)) and taken.name != "awaited")


class EntryWriter:
    def __init__(self, declarations: list[Declaration]) -> None:
        self.structs = {name: d for d in declarations if d.kind in ("struct", "union") for name in d.names}

    def convert(self, given: Parameter, taken: Parameter, steps: list[str]) -> str:
        if taken.type == "oroDevice" or taken.is_ordinal:
            steps.append(f"ORO_TRY(toHandle({given.name}));")
        elif given.type == "const void*" and given.name in ("function", "symbol"):
            steps.append(f"ORO_TRY(to{given.name.title()}({given.name}));")
        if given.type in (taken.type, hip_spelling(taken.type)):
            return given.name
        struct = self.structs.get(given.type.removeprefix("const ").removesuffix("*"))
        if struct and not struct.relation:
            raise SystemExit(f"cuda_types.txt does not say how {given.type} becomes {taken.type}")
        if not struct or struct.relation == "=":
            return f"as<{taken.type}>({given.name})"
        if not given.type.startswith("const "):
            return f"Output<{struct.other}, {struct.names[-1]}>({given.name})"
        steps += [f"ORO_TRY(checkFields({given.name}));"] if unmatched_fields(struct) else []
        return f"Input<{struct.other}>({given.name})"

    def call(self, entry: Entry, target: Target, steps: list[str], owners: list[str]) -> str:
        given = {p.name: p for p in entry.parameters}
        pairs = list(zip(entry.arguments, target.parameters, strict=False))
        arguments = [self.convert(given[text], taken, steps) if text in given else text for text, taken in pairs]
        owners += [text for text, taken in pairs if text in given and is_owned(taken)]
        call = f"{target.call}({', '.join(arguments)})"
        if owners and re.search("Destroy$|^Free|Unload", target.name):
            steps.append(f"forgetOwner(as<const void*>({owners[0]}));")
        for text, taken in pairs:
            if taken.type == "oroDevice*" or (taken.type, taken.name) == ("int*", "ordinal"):
                return f"renumbered({call}, {text})"
            if re.fullmatch(OWNED_HANDLE + r"\*", taken.type) and re.fullmatch(MAKES_HANDLE, target.name):
                return f"noteOwner({call}, {text})"
        if re.fullmatch(ALLOCATES, target.name):
            return f"noteOwner({call}, ptr, {'size' if 'size' in given else 'width' + 'InBytes' * ('Alloc' in call)})"
        return f"notePinned({call}, ptr)" if re.fullmatch(PINS, target.name) else call

    def body(self, entry: Entry, steps: list[str], ending: str = "{}") -> str:
        owners: list[str] = []
        needs = "Device"
        if entry.api == "hiprtc" and entry.target:
            return f"enterIfPossible(); return {self.call(entry, entry.target, steps, owners)};"
        if entry.target:
            call = self.call(entry, entry.target, steps, owners)
            needs = "Drivers" if entry.target.route == "device" or entry.target.name in NEEDS_DRIVERS else needs
            needs = "Nothing" if entry.target.name in NEEDS_NOTHING else needs
        else:
            call = f'callNvidia("{entry.native}", {{{", ".join(f"Word({p.name})" for p in entry.parameters)}}})'
            owners = [name for name in [stream_of(entry)] if name]
        handles = ", ".join(f"as<const void*>({name})" for name in owners)
        work = " ".join([*steps, f"return {ending.format(call)};"])
        return f"return {entry.api}Call(Needing::{needs}, {{{handles}}}, [&] {{ {work} }});"

    def definitions(self, entry: Entry, entries: list[Entry]) -> list[str]:
        def define(suffix: str, body: str) -> str:
            signature = ", ".join(f"{p.type} {p.name}" for p in entry.parameters)
            return f"{entry.result} oro_{entry.name}{suffix}({signature}) {{ {body} }}"

        usual = self.body(entry, [])
        found = [define("", usual.replace("DEFAULT_STREAM", "nullptr"))]
        if stream := stream_of(entry):
            arguments = (
                f"{p.name} ? {p.name} : oroStreamPerThread" if p.name == stream else p.name for p in entry.parameters
            )
            found.append(define("_ptsz", f"return oro_{entry.name}({', '.join(arguments)});"))
        elif (twin := asynchronous(entry, entries)) and twin.target:
            given = (*entry.arguments, "oroStreamPerThread")
            found.append(
                define("_ptsz", self.body(replace(entry, target=twin.target, arguments=given), [], "waited({})"))
            )
        elif "DEFAULT_STREAM" in usual:
            found.append(define("_ptsz", usual.replace("DEFAULT_STREAM", "oroStreamPerThread")))
        return found


def matched_fields(struct: Declaration) -> dict[str, str]:
    """Orochi's name for each field of CUDA's that it has."""
    name = hip_spelling(struct.other).replace("hipDeviceProp_t", "hipDeviceProp_tR0600")
    found = re.search(rf"(?m)^typedef struct \w+ \{{\n((?: .*\n)+)\}} {name};", HIP_HEADERS)
    theirs = fields(found[1] if found else "")
    names = {own: RENAMED_FIELDS.get(own, own.replace("Cuda", "Hip")) for own in fields(struct.body)}
    return {own: other for own, other in names.items() if other in theirs}


def unmatched_fields(struct: Declaration) -> list[str]:
    return [name for name in fields(struct.body) if name not in matched_fields(struct) and "reserved" not in name]


def struct_conversions(declarations: list[Declaration]) -> str:
    rows = []
    for d in (d for d in declarations if d.relation):
        own, pairs = d.names[-1], [(a, b) for a, b in matched_fields(d).items() if "reserved" not in a]
        if d.relation == "=":
            same = [f"sizeof({own}) == sizeof({d.other})"]
            same += [f"offsetof({own}, {a}) == offsetof({d.other}, {b})" for a, b in pairs]
            rows.append(f"static_assert({' && '.join(same)});")
            continue
        for to, source, copies in ((d.other, own, [(b, a) for a, b in pairs]), (own, d.other, pairs)):
            steps = " ".join(f"copyField(to.{a}, from.{b});" for a, b in copies)
            rows.append(f"inline void convert({to}& to, const {source}& from) {{ {steps} }}")
        if missing := unmatched_fields(d):
            steps = " ".join(f'if (given && given->{name}) return refuseField("{own}::{name}");' for name in missing)
            rows.append(f"inline oroError_t checkFields(const {own}* given) {{ {steps} return oroSuccess; }}")
    return header('#include "fields.h"\n\n' + in_namespace("orochi::runtime", lines(rows)))


def error_table(errors: list[Error]) -> str:
    def quoted(text: str) -> str:
        return f'"{text}"' if text not in ("", "-") else "nullptr"

    hip_names = {
        int(code): name for name, code in reversed(re.findall(r"(hip(?:Error\w+|Success)) = (\d+)", HIP_HEADERS))
    }
    hip_names[0] = "hipSuccess"
    rows = ((e.code, e.runtime_name, e.driver_name, hip_names.get(e.code, ""), e.cuda_text, e.hip_text) for e in errors)
    return BANNER + lines(f"{{{code}, {', '.join(map(quoted, texts))}}}," for code, *texts in rows)


def entry_files(entries: list[Entry], declarations: list[Declaration], errors: list[Error]) -> dict[str, str]:
    writer = EntryWriter(declarations)
    files = {FOLDER + "structs.gen.h": struct_conversions(declarations), FOLDER + "errors.gen.h": error_table(errors)}
    for api in ("cuda", "driver", "hip"):
        own = [e for e in entries if e.api.startswith(api) and (e.target or e.native)]
        body = lines(text for entry in own for text in writer.definitions(entry, own))
        files[f"{FOLDER}{api}_entry.gen.cc"] = (
            f'{BANNER}#include "entry.h"\n\nusing namespace orochi;\nusing namespace orochi::runtime;\n\n'
            f'extern "C" {{\n{body}}}\n'
        )
    return files
