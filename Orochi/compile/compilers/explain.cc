#include "explain.h"

#include "../../platform/text.h"
#include "../builtin_headers.h"

#include <algorithm>

namespace orochi::compile {
namespace {

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    return std::any_of(prefixes.begin(), prefixes.end(), [&](std::string_view p) { return startsWith(text, p); });
}

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return contains(text, part); });
}

std::string adviseOnHeader(const std::string& name, const Job& job) {
    const bool isCccl = startsWithAny(name, {"cub/", "cuda/", "thrust/", "nv/"});
    if (libraryHeaderFor("mma.h").empty() && (isCccl || startsWithAny(name, {"curand", "mma.h"})) &&
        job.target.api() != ORO_API_CUDA)
        return concat("for ", name, " on ", job.target.name, ", compile Orochi with ORO_DEVICE_LIBRARIES defined");
    if (isCccl && !startsWith(name, "cub/") && job.target.api() != ORO_API_CUDA)
        return name +
               " is part of CCCL 3.2. Install it with `oroc++ --install-dependencies`, or name its folder in ORO_CCCL";
    if (isCccl || startsWithAny(name, {"curand", "mma.h", "cuda_", "crt/", "cooperative_groups/", "optix"})) {
        if (job.target.api() != ORO_API_CUDA)
            return concat(name, " is NVIDIA's own, and cannot be compiled for ", job.target.name);
        if (startsWith(name, "optix")) return name + " is part of the OptiX SDK: name its include folder with -I";
        const char* const conda = isCccl                       ? "cuda-cccl"
                                  : startsWith(name, "curand") ? "libcurand-dev"
                                                               : "cuda-cudart-dev and cuda-crt";
        const char* const pip = isCccl                       ? "nvidia-cuda-cccl"
                                : startsWith(name, "curand") ? "nvidia-curand"
                                                             : "nvidia-cuda-runtime and nvidia-cuda-crt";
        return concat(name, " is part of the CUDA toolkit, and is not beside this nvrtc. Install the toolkit, or ",
                      conda, " from conda, or ", pip, " from pip; or name the folder with -I or CUDA_HOME");
    }
    if (!startsWithAny(name, {"hipcub/", "rocprim/", "rocwmma/", "rocrand/", "hiprand/", "hip/"})) return "";
    if (job.target.kind == Target::Kind::Amd)
        return name + " is part of ROCm: install it, and name its include folder with -I";
    return concat(name, " is AMD's own, and cannot be compiled for ", job.target.name);
}

} // namespace

std::string missingHeaderIn(std::string_view log, const FlatSources& sources) {
    const size_t start = log.find("oro_missing_");
    if (start == std::string_view::npos) return "";
    const auto found = sources.missing.find(std::string(log.substr(start, log.find(".h", start) + 2 - start)));
    return found == sources.missing.end() ? "" : found->second;
}

std::string restoreNames(std::string log, const FlatSources& sources) {
    for (size_t at = 0; (at = log.find("oro_missing_", at)) != std::string::npos; ++at)
        if (const std::string name = missingHeaderIn(std::string_view(log).substr(at), sources); !name.empty())
            log.replace(at, log.find(".h", at) + 2 - at, name);
    std::string kept;
    for (size_t start = 0, end = 0; start < log.size(); start = end + 1) {
        end = (std::min)(log.find('\n', start), log.size());
        const std::string_view line = std::string_view(log).substr(start, end - start);
        if (!contains(line, " from ") || !contains(line, "oro_helper_")) kept.append(line).push_back('\n');
    }
    return std::string(trim(kept));
}

std::string adviseOn(std::string_view log, const std::string& missingHeader, const IncludeGraph& graph,
                     const Job& job) {
    std::vector<std::string> notes = {adviseOnHeader(missingHeader, job)};
    const std::string& target = job.target.name;
    const bool isCuda = job.target.api() == ORO_API_CUDA;
    if (graph.userMentions({"asm", "__asm", "__asm__"}) &&
        containsAny(log, {"asm", "instruction", "constraint", "Assembler", "ptxas"}))
        notes.push_back(
            concat("inline assembly must suit ", target,
                   ". Away from NVIDIA, PTX must be all in string literals, and have only the integer instructions "
                   "that the manual lists. Guard other assembly with #ifdef ORO_TARGET_NVIDIA or ORO_TARGET_AMD, from "
                   "<OrochiDevice.h>"));
    if (job.target.kind != Target::Kind::Amd && containsAny(log, {"__builtin_amdgcn_", "__ockl_", "__ocml_"}))
        notes.push_back(
            concat("the __builtin_amdgcn_, __ockl_ and __ocml_ functions are AMD's own, and ", target, " lacks them"));
    if (!isCuda && containsAny(log, {"<<<", "reference to __global__ function", "primary-expression before '<' token"}))
        notes.push_back(
            concat("only NVIDIA's GPUs let a kernel launch another. For ", target, ", launch it from the host"));
    if (contains(log, "initialization is not supported for __shared__"))
        notes.emplace_back("no constructor runs for shared memory, and on AMD only the type of an array may have one "
                           "there. Declare an array of one element");
    if (graph.userMentions({"template"}) &&
        containsAny(log,
                    {"member function must be called", "unresolved overloaded function type", "'template' keyword"}))
        notes.emplace_back(
            "only nvcc finds a member template of a dependent type by itself. Write `object.template name<...>`");
    if (isCuda && containsAny(log, {"__cudaCDP", "separate compilation", "cudaLaunchDevice"}))
        notes.emplace_back("a kernel that calls CUDA's runtime needs the option -rdc=true");
    notes.push_back(concat("the dialect is ", nameOf(graph.dialect.dialect), ", because ", graph.dialect.reason,
                           ". The option --dialect=cuda, hip or native chooses another"));
    if (job.product != Product::Bitcode &&
        containsAny(log, {"Unresolved extern", "undefined hidden symbol", "undefined symbol", "undefined reference"}))
        notes.emplace_back("if another source defines it, link the two with oroProgramLink or Oro::Program::link");
    if (isCuda && containsAny(log, {"invalid value for --gpu-architecture"}))
        notes.push_back(job.target.number() < 75
                            ? concat("nvrtc 13 starts at sm_75, and nvrtc 12 at sm_50. For ", target,
                                     ", install nvrtc ", job.target.number() < 50 ? 11 : 12,
                                     " or name it in ORO_NVRTC_LIBRARY")
                            : concat("this nvrtc does not know ", target, ": install a newer one"));
    if (missingHeader.empty() &&
        std::any_of(graph.files.begin(), graph.files.end(), [&](const IncludeGraph::File& file) {
            return file.location.owner == Location::Owner::Toolkit &&
                   contains(log.substr(0, log.find("): error")), file.location.path);
        }))
        notes.emplace_back("the first error is in the CUDA toolkit's headers. They must be no newer than nvrtc");
    std::string advice;
    for (const std::string& note : notes)
        if (!note.empty()) advice += concat("\nnote: ", note, '.');
    return advice;
}

} // namespace orochi::compile
