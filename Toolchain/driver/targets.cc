#include "targets.h"

#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

using compile::Target;
using Kind = Target::Kind;

constexpr const char* kUsualAmd = "gfx90a gfx9-4-generic gfx10-3-generic gfx11-generic gfx12-generic";
constexpr const char* kOlderAmd = "gfx9-generic gfx908 gfx10-1-generic";

/// Every processor that clang 22 and ROCm's maths library have in common.
constexpr std::string_view kAmdProcessors =
    " gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx942 gfx950 gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 "
    "gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 "
    "gfx1200 gfx1201 gfx9-generic gfx9-4-generic gfx10-1-generic gfx10-3-generic gfx11-generic gfx12-generic ";

Target virtualOf(const Target& target) { return {Kind::Ptx, "compute" + target.name.substr(target.name.find('_'))}; }

bool isNvidias(const std::string& name) {
    return startsWith(name, "sm_") || startsWith(name, "compute_") || startsWith(name, "lto_");
}

/// The targets of this machine's GPUs.
Arguments presentTargets(oroApi api) {
    Arguments names;
    int count = 0;
    oroInitialize(api, 0);
    if (oroGetDeviceCount(&count, api) != oroSuccess) return names;
    for (int index = 0; index < count; ++index) {
        Target target;
        if (compile::getDeviceTarget(target, oroSetRawDevice(api, index)) != oroSuccess)
            throw Failure(concat("cannot tell the target of this machine's GPU: ", oroGetLastErrorInfo()->message));
        if (target.kind != Kind::Host) addOnce(names, target.processor());
    }
    return names;
}

class Chooser {
public:
    explicit Chooser(Request& request) : m_request(request), m_asked(request.targets) {
        for (const std::string& name : m_asked.offload)
            (isNvidias(name) ? m_nvidiaOffload : m_amdOffload).push_back(name);
    }

    std::vector<DevicePass> choose() {
        for (const std::string& name : m_asked.list.empty() ? Arguments{"default"} : m_asked.list) addName(name);
        return m_passes;
    }

    /// -ptx and -cubin write one image.
    DevicePass chooseOne(Kind kind) {
        m_wantsOne = true;
        choose();
        const auto isOthers = [](const DevicePass& pass) { return pass.target.kind != Kind::Ptx; };
        m_passes.erase(std::remove_if(m_passes.begin(), m_passes.end(), isOthers), m_passes.end());
        if (m_passes.empty()) addName("nvidia");
        if (m_passes.size() != 1) throw Failure("-ptx and -cubin need one NVIDIA architecture, such as -arch=sm_80");
        DevicePass pass = m_passes.front();
        const auto isPtx = [](const Target& made) { return made.kind == Kind::Ptx; };
        pass.made.erase(std::remove_if(pass.made.begin(), pass.made.end(), isPtx), pass.made.end());
        if (kind == Kind::Ptx) pass.made = {pass.target};
        if (pass.made.size() != 1) throw Failure("-cubin needs one real architecture, such as -arch=sm_80");
        return pass;
    }

private:
    void warn(const std::string& message) { addOnce(m_request.warnings, message); }

    void add(const Target& pass, const Target& made) {
        const auto isPass = [&](const DevicePass& other) { return other.target.name == pass.name; };
        auto found = std::find_if(m_passes.begin(), m_passes.end(), isPass);
        // Of two passes that would make one image, the later architecture's has more features.
        for (DevicePass& other : m_passes) {
            for (auto image = other.made.begin(); image != other.made.end(); ++image) {
                if (image->name != made.name) continue;
                if (other.target.number() >= pass.number()) return;
                other.made.erase(image);
                break;
            }
        }
        if (found == m_passes.end()) found = m_passes.insert(m_passes.end(), {pass, {}});
        found->made.push_back(made);
        const auto isIdle = [](const DevicePass& other) { return other.made.empty(); };
        m_passes.erase(std::remove_if(m_passes.begin(), m_passes.end(), isIdle), m_passes.end());
    }

    /// The nearest that ptxas knows.
    Target nvidia(const std::string& asked) {
        const std::string name = startsWith(asked, "lto_") ? "sm" + asked.substr(3) : asked;
        Target target;
        if (isNvidias(name) && compile::parseTarget(target, name) == oroSuccess) {
            const std::vector<int>& known = nvidiaArchitectures();
            const int number = target.number();
            const std::string prefix = name.substr(0, name.find('_') + 1);
            const std::string plain = concat(prefix, number);
            const bool isWellFormed =
                name == plain || (name == plain + 'a' && number >= 90) || (name == plain + 'f' && number >= 100);
            if (isWellFormed && std::count(known.begin(), known.end(), number) != 0) return target;
            if (isWellFormed && isAmong(concat(number), " 10 11 12 13 20 21 30 32 35 37 ")) {
                if (m_request.warnsOfOldTargets)
                    warn(concat("architecture ", number, " is too old, so its code is built for ", known.front()));
                return {target.kind, concat(prefix, known.front())};
            }
            // Those that CUDA 13 added
            if (isWellFormed && (number == 88 || number == 110)) {
                const std::string nearest = number == 88 ? "compute_86" : "compute_100";
                warn(concat("ptxas 12.9 lacks architecture ", number, ", so those GPUs get the PTX of ", nearest));
                return {Kind::Ptx, nearest};
            }
        }
        throw Failure(concat('"', asked, "\" is not an NVIDIA architecture. oroc++ --list-gpu-code lists them"));
    }

    void addNvidia(const std::string& architecture, const Arguments& code) {
        const Target pass = virtualOf(nvidia(architecture));
        for (const std::string& name : code) {
            const Target made = nvidia(name);
            if (made.number() < pass.number())
                throw Failure(concat("code for ", name, " cannot come of ", architecture, ", which is later"));
            // The driver makes later GPUs' code of the pass's own PTX.
            add(pass, made.kind == Kind::Ptx ? pass : made);
        }
        if (!m_route || pass.number() > m_route->number()) m_route = {Kind::Ptx, concat("compute_", pass.number())};
    }

    /// Whether any option names NVIDIA's part.
    bool addAskedNvidia() {
        const std::string& architecture = m_asked.architecture;
        Arguments real = m_nvidiaOffload;
        if (architecture == "native") {
            for (const std::string& name : presentTargets(ORO_API_CUDA)) real.push_back(name);
            if (real.empty()) warn("-arch=native finds no NVIDIA GPU, so the default architectures are built");
        } else if (architecture == "all" || architecture == "all-major") {
            for (const int number : nvidiaArchitectures())
                if (architecture == "all" || number % 10 == 0) real.push_back(concat("sm_", number));
        } else if (!architecture.empty()) {
            addNvidia(architecture, m_asked.code.empty() ? Arguments{architecture} : m_asked.code);
        } else if (!m_asked.code.empty()) {
            throw Failure("-code needs -arch");
        }
        for (const std::string& name : real) addNvidia(name, {name});
        for (const auto& [pass, code] : m_asked.generated) addNvidia(pass, code);
        if (m_route && !m_wantsOne) add(*m_route, *m_route);
        return m_route.has_value();
    }

    void addUsualNvidia() {
        addNvidia("compute_75", {"sm_75"});
        if (!m_wantsOne) addNvidia("compute_80", {"sm_80", "sm_90", "sm_100", "sm_120", "compute_80"});
        m_route.reset();
    }

    void addAmd(const std::string& name) {
        Target target;
        if (compile::parseTarget(target, name) != oroSuccess || !isAmong(target.processor(), kAmdProcessors))
            throw Failure(concat('"', name, "\" is not an AMD target. These are",
                                 kAmdProcessors.substr(0, kAmdProcessors.size() - 1)));
        add(target, target);
    }

    void addAskedAmd() {
        Arguments names;
        for (const std::string& name : m_amdOffload)
            for (const std::string& found : name == "native" ? presentTargets(ORO_API_HIP) : Arguments{name})
                names.push_back(found);
        if (names.empty() && !m_amdOffload.empty())
            warn("--offload-arch=native finds no AMD GPU, so the default targets are built");
        for (const std::string& name : names.empty() ? split(kUsualAmd, " ") : names) addAmd(name);
    }

    void addNative() {
        const Arguments nvidia = presentTargets(ORO_API_CUDA);
        const Arguments amd = presentTargets(ORO_API_HIP);
        addNames(join(nvidia, " ") + ' ' + join(amd, " "));
        if (nvidia.empty() && amd.empty()) addName("host32");
    }

    bool hasHostDevice() const { return contains(m_request.options.hostTriple, "linux"); }

    void addNames(const std::string& names) {
        for (const std::string& name : split(names, " ")) addName(name);
    }

    void addName(const std::string& name) {
        if (name == "default") {
            addNames(hasHostDevice() ? "nvidia amd host" : "nvidia amd");
        } else if (name == "all") {
            addNames("default");
            addUsualNvidia();
            addNames(concat("sm_50 sm_60 sm_70 ", kUsualAmd, ' ', kOlderAmd, hasHostDevice() ? " host64" : ""));
        } else if (name == "nvidia") {
            m_route.reset();
            if (!addAskedNvidia()) addUsualNvidia();
        } else if (name == "amd") {
            addAskedAmd();
        } else if (name == "host") {
            addNames("host32 host32:check+");
        } else if (name == "native") {
            addNative();
        } else if (isNvidias(name)) {
            addNvidia(name, {name});
        } else if (startsWith(name, "gfx")) {
            addAmd(name);
        } else if (isAmong(name, " host32 host64 host32:check+ host64:check+ ")) {
            if (!hasHostDevice()) throw Failure("the host device needs Linux, and not " + m_request.options.hostTriple);
            add({Kind::Host, name}, {Kind::Host, name});
        } else {
            throw Failure(concat('"', name, "\" in --targets or ORO_TARGETS is neither a target such as sm_90, ",
                                 "compute_80, gfx1100 or host32, nor nvidia, amd, host, default, all or native"));
        }
    }

    Request& m_request;
    const TargetRequest& m_asked;
    Arguments m_nvidiaOffload, m_amdOffload;
    std::vector<DevicePass> m_passes;
    std::optional<Target> m_route; ///< the PTX that later GPUs will run
    bool m_wantsOne = false;
};

} // namespace

const std::vector<int>& nvidiaArchitectures() {
    static const std::vector<int> numbers = {50, 52, 53, 60, 61,  62,  70,  72,  75, 80,
                                             86, 87, 89, 90, 100, 101, 103, 120, 121};
    return numbers;
}

void chooseTargets(Request& request) {
    Chooser chooser(request);
    if (request.action == Action::Ptx || request.action == Action::Cubin)
        request.options.passes = {chooser.chooseOne(request.action == Action::Ptx ? Kind::Ptx : Kind::Cubin)};
    else
        request.options.passes = chooser.choose();
}

} // namespace orochi::toolchain
