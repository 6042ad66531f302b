#include "additions.h"

#include "../platform/text.h"
#include "builtin_headers.h"
#include "suppliers.h"

#include <algorithm>

namespace orochi::compile {
namespace {

// What follows "error:", or "error #20:", or "error: " in a linker's line. Empty for any other line.
std::string_view errorIn(std::string_view line) {
    for (const std::string_view marker : {": error", "catastrophic error", "fatal   :"})
        if (const size_t at = line.find(marker); at != std::string_view::npos) return line.substr(at + marker.size());
    return startsWith(line, "error") ? line : "";
}

std::vector<std::string> quotedIn(std::string_view message) {
    std::vector<std::string> quoted;
    for (size_t open = 0; (open = message.find_first_of("\"'", open)) != std::string_view::npos;) {
        const size_t close = message.find(message[open], open + 1);
        if (close == std::string_view::npos) break;
        quoted.emplace_back(message.substr(open + 1, close - open - 1));
        open = close + 1;
    }
    return quoted;
}

bool testsCuda(const IncludeGraph& graph) {
    return graph.userMentions({"__CUDACC__", "__CUDA_ARCH__", "__CUDACC_RTC__"});
}

bool testsHip(const IncludeGraph& graph) {
    return graph.userMentions({"__HIPCC__", "__HIP__", "__HIP_DEVICE_COMPILE__", "__HIPCC_RTC__"});
}

// A mask that comes from __activemask fits any wave, unless the source cuts it to 32 bits or has others too.
bool hasNarrowMasks(const IncludeGraph& graph) {
    if (!graph.userMentions({"__activemask"}) || graph.userMentions({"__popc", "__ffs", "__clz"})) return true;
    for (const IncludeGraph::File& file : graph.files) {
        if (file.location.owner != Location::Owner::User) continue;
        for (const std::string& line : split(lowercase(file.source->text), "\n;")) {
            const bool isWide = contains(line, "auto") || contains(line, "long") || contains(line, "64");
            if (contains(line, "0xffffffff") || contains(line, "~0u") || (contains(line, "= __activemask") && !isWide))
                return true;
        }
    }
    return false;
}

class LogReader {
public:
    LogReader(Setup& setup, const IncludeGraph& graph, const Job& job)
        : m_setup(setup), m_graph(graph), m_target(job.target), m_options(job.options) {}

    bool read(std::string_view log) {
        for (const std::string& line : split(log, "\n")) readError(errorIn(line));
        const auto says = [&](std::initializer_list<std::string_view> parts) {
            return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return contains(log, part); });
        };
        if (m_target.api() == ORO_API_CUDA) {
            set(m_setup.runsAllOnDevice, says({"space annotations", "annotation on lambda", "as a __host__ function",
                                               "calling a __host__ function", "calling a constexpr __host__"}));
            if (says({"__cudaCDP", "device-side kernel launch", "cudaLaunchDevice", "separate compilation"}) &&
                !m_options.has({"-rdc", "--relocatable-device-code", "-dc", "--device-c"}))
                add("-rdc=true", m_setup.options);
            if (says({"annotation on lambda"})) add("#undef __device__\n#define __device__");
            if (says({"--device-int128"})) add("--device-int128", m_setup.options);
            if (says({"without '.sync'"})) add(includeLine("wave.h"));
            // nvrtc 12.0 declares these and has no code for them.
            if (says({"'_Z5powiffi'", "'_Z4powidi'"})) addFirst(includeLine("integer_power.h"));
            if (says({"'_Z6__dp4a", "'_Z9__dp2a"})) add(includeLine("dot_products.h"));
        } else if (m_target.kind == Target::Kind::Amd) {
            set(m_setup.runsAllOnDevice,
                says({"to __host__ function", "to __host__ variable", "from __host__ function"}));
            if (says({"from 'const __hip_builtin_threadIdx_t", "from 'const __hip_builtin_blockIdx_t",
                      "from 'const __HIP_Coordinates"}))
                add(includeLine("plain_indexes.h"));
            // The clock of hiprtc 5.7 uses an instruction that gfx11 does not have.
            if (says({"s_memtime' needs target feature"}) && !m_graph.userMentions({"__builtin_amdgcn_s_memtime"}))
                add("-D__builtin_amdgcn_s_memtime=__builtin_readcyclecounter", m_setup.options);
            if (says({"mask must be a 64-bit integer"})) add(includeLine("wave.h"));
            if (!m_hasChanged)
                set(m_setup.prefersOwnFunctions,
                    says({"is ambiguous", "redefinition of", "cannot be overloaded", "cannot overload"}));
        }
        if (says({"duplicate 'inline'", "duplicate specifier"}) && m_graph.userMentions({"__forceinline__"}))
            add("#undef __forceinline__\n#define __forceinline__ __attribute__((unused))");
        if (says({"constant value", "constant expression"}) && m_graph.userMentions({"warpSize"}))
            add("#undef warpSize\n#define warpSize ORO_WAVE_SIZE");
        if (!m_hasChanged && m_target.kind != Target::Kind::Amd &&
            says({"too many initializer values", "no suitable constructor exists", "no operator \"[]\"",
                  "no match for 'operator[]'", "2::", "3::", "4::", "no matching constructor",
                  "a subscript operator"}) &&
            m_graph.userMentions({"float2", "float3", "float4", "int2", "int3", "int4", "uint2", "uint3", "uint4",
                                  "double2", "double3", "double4", "uchar4"}))
            add(includeLine("vector_constructors.h"));
        if (!m_hasChanged) addByMention();
        return m_hasChanged;
    }

private:
    void set(bool& setting, bool isNeeded) {
        m_hasChanged |= isNeeded && !setting;
        setting |= isNeeded;
    }

    void add(const std::string& line, std::vector<std::string>& lines) {
        if (line.empty() || std::count(lines.begin(), lines.end(), line) != 0) return;
        lines.push_back(line);
        m_hasChanged = true;
    }

    void add(const std::string& line) { add(line, m_setup.additions); }

    void addFirst(const std::string& line) {
        std::vector<std::string>& lines = m_setup.additions;
        const size_t before = lines.size();
        add(line);
        std::rotate(lines.begin(), lines.begin() + static_cast<ptrdiff_t>(before), lines.end());
    }

    void readError(std::string_view message) {
        const std::vector<std::string> quoted = quotedIn(message);
        const auto says = [&](std::string_view part) { return contains(message, part); };
        if (quoted.empty() || says("redefinition") || says("already") || says("conflicting") || says("redeclar"))
            return;
        if (says("no operator") && m_target.api() == ORO_API_CUDA) return add(includeLine("vector_operators.h"));
        // gcc quotes a call with its arguments, and a name with its namespace.
        std::string name = quoted[0].substr(0, quoted[0].find_first_of("(<"));
        if (startsWith(name, "::")) name.erase(0, 2);
        if (startsWith(name, "std::")) return add(additionForStandard(name.substr(5)));
        if (quoted.size() > 1 && name == "std") return add(additionForStandard(quoted[1]));
        if (quoted.size() > 1 && quoted[1] == "std") return add(additionForStandard(name));
        if (says("cooperative_groups") || says("oro_groups")) return add(includeLine("hip_groups.h"));
        if (says("more than one instance") && builtInMentions("std/cmath.h", name))
            return add(includeLine("std/cmath.h"));
        if (name.size() < 64) add(additionForGlobal(name));
    }

    // An unknown qualifier or namespace derails a parser before it names the word.
    void addByMention() {
        const auto addFor = [&](std::initializer_list<const char*> words, std::string_view path) {
            if (m_graph.userMentions(words)) add(includeLine(path));
        };
        addFor({"__grid_constant__", "__managed__", "__builtin_align__", "__inline_hint__", "__maxnreg__",
                "HIP_DYNAMIC_SHARED"},
               "language.h");
        addFor({"cooperative_groups"}, "hip_groups.h");
        addFor({"offsetof"}, "std/cstddef.h");
        if (!m_hasChanged) addFor({"__half", "__half2"}, "half.h");
        if (!m_hasChanged) addFor({"__nv_bfloat16", "__nv_bfloat162"}, "bfloat16.h");
        if (!m_hasChanged && m_target.api() == ORO_API_HIP) addFor({"new"}, "std/new.h");
    }

    Setup& m_setup;
    const IncludeGraph& m_graph;
    const Target& m_target;
    const CompilerOptions& m_options;
    bool m_hasChanged = false;
};

} // namespace

bool addWhatIsMissing(Setup& setup, std::string_view log, const IncludeGraph& graph, const Job& job) {
    return LogReader(setup, graph, job).read(log);
}

std::vector<std::string> foreignMacrosFor(const IncludeGraph& graph, const Target& target) {
    std::vector<std::string> lines;
    if (graph.userMentions({"__NVCC__"}) && (target.api() == ORO_API_CUDA || !testsHip(graph)))
        lines = {"#define __NVCC__ 1"};
    if (target.api() == ORO_API_HIP && testsCuda(graph) && !testsHip(graph))
        lines.insert(lines.end(), {"#define __CUDACC__ 1", "#define __CUDA_ARCH__ 700"});
    if (target.api() == ORO_API_CUDA && testsHip(graph) && !testsCuda(graph) && lines.empty())
        lines = {"#define __HIPCC__ 1", "#define __HIP__ 1", "#define __HIP_DEVICE_COMPILE__ 1"};
    if (target.kind == Target::Kind::Host && graph.userMentions({"__HIP__"})) lines = {"#define __HIP__ 1"};
    return lines;
}

bool needsNarrowWaves(const IncludeGraph& graph, const Job& job) {
    return (job.target.waveSize() == 64 || job.options.has({"-mwavefrontsize64"})) &&
           graph.userMentions({"warpSize", "__activemask"}) &&
           graph.userMentions({"__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync", "__ballot_sync",
                               "__any_sync", "__all_sync", "__match_any_sync", "__match_all_sync", "__reduce_add_sync",
                               "__reduce_min_sync", "__reduce_max_sync"}) &&
           !graph.userMentions({"ORO_WAVE_SIZE", "kWaveSize", "WaveMask", "laneIndex", "__AMDGCN_WAVEFRONT_SIZE",
                                "__AMDGCN_WAVEFRONT_SIZE__", "__HIP_PLATFORM_AMD__", "__popcll", "__ffsll", "__lane_id",
                                "__ballot", "__shfl", "__shfl_up", "__shfl_down", "__shfl_xor"}) &&
           hasNarrowMasks(graph);
}

bool asksOnlyForCuda(const IncludeGraph& graph, const Target& target) {
    const auto includesCuda = [&](const IncludeGraph::File& file) {
        for (const auto& [directive, branches] : file.branches)
            for (const IncludeGraph::Branch& branch : branches)
                if (branch.file != IncludeGraph::kMissing &&
                    graph.files[branch.file].location.owner == Location::Owner::Orochi && isCudaHeader(branch.text))
                    return true;
        return false;
    };
    return target.api() == ORO_API_HIP && testsCuda(graph) && !testsHip(graph) &&
           std::any_of(graph.files.begin(), graph.files.end(), includesCuda);
}

std::vector<std::string> correctionsFor(const IncludeGraph& graph, const Target& target) {
    if (target.kind != Target::Kind::Amd) return {};
    const auto renamesWhatIsUsed = [&](const std::string& line) {
        if (!startsWith(line, "#define __") || startsWith(line, "#define __ORO")) return false;
        return graph.userMentions({split(line, " ")[1].c_str()});
    };
    std::vector<std::string> includes;
    for (const char* path : {"amd_intrinsics.h", "half.h"}) {
        const std::vector<std::string> lines = split(*builtInText(path), "\n");
        if (std::any_of(lines.begin(), lines.end(), renamesWhatIsUsed)) includes.push_back(includeLine(path));
    }
    return includes;
}

size_t countErrors(std::string_view log) {
    const std::vector<std::string> lines = split(log, "\n");
    return static_cast<size_t>(
        std::count_if(lines.begin(), lines.end(), [](const std::string& line) { return !errorIn(line).empty(); }));
}

} // namespace orochi::compile
