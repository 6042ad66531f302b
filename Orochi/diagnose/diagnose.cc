// Runs the steps of a diagnosis, here or in helper processes, and draws the conclusions.
#include "../core/common.gen.h"
#include "../core/routing.h"
#include "../loader/advice.h"
#include "../platform/log.h"
#include "../platform/process.h"
#include "../platform/text.h"
#include "../support/parallel.h"
#include "findings.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace orochi {
namespace diagnose {
namespace {

constexpr std::string_view kHelperFlag = "--orochi-diagnose-helper";

// A fact is one line among whatever the driver prints. These control characters stand for its separators.
constexpr char kFactStart = '\x02', kFieldEnd = '\x1f', kFactEnd = '\x03';

void printFact(const Fact& fact) {
    std::string line(1, kFactStart);
    for (const std::string& field : fact) line += field + kFieldEnd;
    std::fputs((line + kFactEnd).c_str(), stdout);
    std::fflush(stdout);
}

// Returns the rest of the output.
std::string readFacts(const std::string& output, const FactSink& report) {
    std::string rest;
    Fact fact;
    for (const char c : output) {
        if (c == kFactStart) {
            fact = {""};
        } else if (fact.empty()) {
            rest += c;
        } else if (c == kFactEnd) {
            report(std::exchange(fact, {}));
        } else if (c == kFieldEnd) {
            fact.emplace_back();
        } else if (c != '\r') {
            fact.back() += c;
        }
    }
    return std::string(trim(rest));
}

int readTimeLimit() {
    constexpr int kDefault = 60;
    const std::string text = platform::variable("ORO_DIAGNOSE_SECONDS");
    if (text.empty()) return kDefault;
    if (std::all_of(text.begin(), text.end(), isDigit) && numbersIn(text)[0] != 0) return numbersIn(text)[0];
    warn(concat("ORO_DIAGNOSE_SECONDS is \"", text, "\"; it must be a whole number of seconds, as in 120"));
    return kDefault;
}

class Examiner {
public:
    Examiner(const Vendor& vendor, const char* helper, int timeLimit) : m_helper(helper), m_timeLimit(timeLimit) {
        m_found.api = static_cast<oroApi>(vendor.runtimeApi | vendor.compilerApi);
        m_found.name = vendor.name;
        m_found.compilerName = vendor.compilerName;
    }

    VendorFindings examine(bool isListOnly) {
        if (const std::string accident = perform(-1); !accident.empty()) {
            const std::string message = concat(m_found.name, ' ', accident,
                                               ". Restart the machine; if that does not help, reinstall the driver");
            m_found.devices.empty() ? void(m_found.absence = message) : m_found.problems.push_back(message);
        }
        if (isListOnly) return m_found;
        for (size_t ordinal = 0; ordinal < m_found.devices.size(); ++ordinal) tryDevice(ordinal);
        noteVariables();
        noteHardware();
        return m_found;
    }

private:
    bool isHip() const { return m_found.api == ORO_API_HIP; }

    void learn(Fact fact) {
        fact.resize(7);
        const std::string& kind = fact[0];
        if (kind == "step") m_step = fact[1];
        if (kind == "compiler") m_found.compilerVersion = fact[1];
        if (kind == "problem") m_found.problems.push_back(fact[1]);
        if (kind == "device")
            m_found.devices.push_back({fact[1], fact[2], fact[3], fact[4], fact[5], fact[6], "", false});
        if (kind == "attempt" && std::count(m_found.attempts.begin(), m_found.attempts.end(), fact[1]) == 0)
            m_found.attempts.push_back(fact[1]);
        if (kind == "driver") std::tie(m_found.driverVersion, m_found.absence) = std::tie(fact[1], fact[2]);
        if (m_device && kind == "usable") std::tie(m_device->isUsable, m_device->trial) = std::pair(true, fact[1]);
        if (m_device && kind == "failed") m_device->trial = concat("failed while ", m_step, ": ", fact[1]);
    }

    // The inventory, or with an ordinal that device's trial. Returns how a helper came to grief, if it did.
    std::string perform(int ordinal) {
        const FactSink sink = [this](const Fact& fact) { learn(fact); };
        m_step = "starting up";
        if (!m_helper) {
            // A thread of its own leaves the caller's context and last error alone.
            struct Preference {
                Vendor* const vendor = preferVendor(nullptr);
                ~Preference() { preferVendor(vendor); }
            };
            const Preference before;
            preferVendor(before.vendor);
            runOnNewThread(
                [&] { ordinal < 0 ? takeInventory(m_found.api, sink) : runTrial(m_found.api, ordinal, sink); });
            return "";
        }
        using End = platform::ProcessResult::End;
        const platform::ProcessResult result =
            platform::runProcess({m_helper, std::string(kHelperFlag), m_found.name, concat(ordinal)}, m_timeLimit);
        if (result.end == End::NotStarted)
            return concat("was not examined: cannot run ", m_helper, ": ", result.output);
        const std::string said = readFacts(result.output, sink);
        if (m_step.empty()) return "";
        const std::string what =
            result.end == End::TimedOut ? concat("hung for ", m_timeLimit, " seconds")
            : result.end == End::Crashed
                ? concat("crashed (",
                         platform::kWindows ? "exception 0x" + hexadecimal(static_cast<unsigned>(result.code))
                                            : concat("signal ", result.code),
                         ')')
                : concat("ended the process with status ", result.code);
        return concat(what, " while ", m_step, said.empty() ? "" : ", saying: ", said.substr(0, 400));
    }

    void tryDevice(size_t ordinal) {
        DeviceFindings& device = m_found.devices[ordinal];
        m_device = &device;
        const std::string accident = perform(static_cast<int>(ordinal));
        if (device.trial.empty()) device.trial = "the driver " + accident;
        const std::string advice = loader::adviseOnArchitecture(device.architecture);
        if (!device.isUsable)
            m_found.problems.push_back(
                loader::withAdvice(concat(device.name, " did not pass its trial"),
                                   advice.empty() ? "Update or reinstall its driver and compiler" : advice));
        else if (!advice.empty())
            m_found.problems.push_back(advice);
    }

    void noteVariables() {
        const char* const own =
            isHip() ? "ORO_HIP_LIBRARY ORO_HIPRTC_LIBRARY ROCM_PATH HIP_PATH HIP_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES "
                      "GPU_DEVICE_ORDINAL HSA_OVERRIDE_GFX_VERSION"
                    : "ORO_CUDA_LIBRARY ORO_NVRTC_LIBRARY CUDA_PATH CUDA_HOME";
        for (const std::string& name :
             split(concat("ORO_BACKEND CUDA_VISIBLE_DEVICES CONDA_PREFIX VIRTUAL_ENV LD_LIBRARY_PATH ", own), " "))
            if (const auto value = platform::rawVariable(name.c_str()))
                m_found.variables.push_back(concat(name, '=', *value));
    }

    void noteHardware() {
        constexpr unsigned kAmd = 0x1002, kNvidia = 0x10de;
        const std::string wanted = isHip() ? "amdgpu" : "nvidia";
        for (const platform::PciDevice& gpu : platform::listPciGpus()) {
            if (gpu.vendorId != (isHip() ? kAmd : kNvidia)) continue;
            m_found.hardware.push_back(gpu);
            if (gpu.driver && *gpu.driver != wanted)
                m_found.problems.push_back(
                    concat("the GPU at ", gpu.address, " has ",
                           gpu.driver->empty() ? "no kernel driver" : "the kernel driver " + *gpu.driver, ", and ",
                           m_found.name, " needs ", wanted, ". Install that driver and restart"));
        }
        if (!m_found.absence.empty()) m_found.problems.insert(m_found.problems.begin(), m_found.absence);
    }

    const char* m_helper;
    int m_timeLimit;
    VendorFindings m_found;
    DeviceFindings* m_device = nullptr;
    std::string m_step;
};

} // namespace
} // namespace diagnose

oroError_t common::Diagnose(char** text, unsigned int flags, const char* helper) {
    *text = nullptr;
    if (flags > (oroDiagnoseJson | oroDiagnoseListOnly))
        return fail(oroErrorInvalidValue, concat(flags, " is not a mask of oroDiagnoseFlags"));
    const bool isListOnly = (flags & oroDiagnoseListOnly) != 0;
    std::vector<diagnose::VendorFindings> findings;
    bool isAnyUsable = false;
    const int timeLimit = diagnose::readTimeLimit();
    for (const Vendor& vendor : vendors()) {
        findings.push_back(diagnose::Examiner(vendor, helper, timeLimit).examine(isListOnly));
        for (const diagnose::DeviceFindings& device : findings.back().devices)
            isAnyUsable |= device.isUsable || isListOnly;
    }
    std::string rendered = isListOnly ? diagnose::renderList(findings) : diagnose::renderDiagnosis(findings);
    if ((flags & oroDiagnoseJson) != 0) rendered = diagnose::renderJson(findings, isListOnly);
    *text = new char[rendered.size() + 1];
    copyText(rendered, *text, rendered.size() + 1);
    return isAnyUsable ? oroSuccess : fail(oroErrorNoDevice, "no GPU is usable");
}

oroError_t common::FreeDiagnosis(char* text) { // NOLINT(readability-non-const-parameter): as free
    delete[] text;
    return oroSuccess;
}

int common::DiagnoseHelper(int argc, char** argv) {
    if (argc != 4 || !argv || argv[1] != diagnose::kHelperFlag) return 0;
    const oroApi api = std::string_view(argv[2]) == "HIP" ? ORO_API_HIP : ORO_API_CUDA;
    const auto ordinal = static_cast<int>(std::strtol(argv[3], nullptr, 10));
    ordinal < 0 ? diagnose::takeInventory(api, diagnose::printFact)
                : diagnose::runTrial(api, ordinal, diagnose::printFact);
    return 1;
}

} // namespace orochi
