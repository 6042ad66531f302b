// hiprtc or nvrtc. Its "code" is its options, headers and source, as text.
#include "fake.h"

#include <set>

#ifdef FAKE_NVRTC
#define RTC(name) FAKE_EXPORT int nvrtc##name
#else
#define RTC(name) FAKE_EXPORT int hiprtc##name
#endif

namespace {

struct Program {
    std::string source, text, code, log;
    std::multiset<std::string> expressions{};
};

std::atomic<int> compiles{0}, running{0}, mostRunning{0};

int giveText(char* place, const std::string& text) { return copyFake(place, text.c_str(), text.size() + 1); }

// What hiprtc does with its options in each version, the ways of ending the process included.
[[maybe_unused]] int actAsHiprtc(Program& program) {
    const auto has = [&](const char* option) { return program.code.find(option) != std::string::npos; };
    const int version = fakeNumber("FAKE_HIPRTC_VERSION", fakeNumber("FAKE_HIP_VERSION", 60342134));
    const bool writesVersion6 = version >= 70000000 && !has("-mcode-object-version=5");
    if (has("=gfx1100:") || has("-mllvm -bogus") || (has("-generic") && !writesVersion6)) {
        std::fputs("LLVM ERROR: the fake's last words", stderr);
        std::abort();
    }
    if (version < 60100000 && !has("-mno-cumode")) program.code += "in CU mode ";
    program.code += writesVersion6 ? "code object 6 " : "";
    return std::set(program.expressions.begin(), program.expressions.end()).size() == program.expressions.size() ? 0
                                                                                                                 : 11;
}

} // namespace

#ifdef FAKE_NEEDS_COMGR
FAKE_EXPORT const char* fakeFirstImport() { return "amd_comgr_do_action"; }
#endif

FAKE_EXPORT int fakeCompiles() { return compiles; }
FAKE_EXPORT int fakeMostConcurrentCompiles() { return mostRunning; }

RTC(Version)(int* major, int* minor) { return give(major, fakeNumber("FAKE_RTC_MAJOR", 12)) + give(minor, 4); }

RTC(CreateProgram)
(Program** program, const char* source, const char* /*name*/, int headerCount, const char** headers,
 const char** /*names*/) {
    *program = new Program{source, source, "", ""};
    for (int i = 0; i < headerCount; ++i) (*program)->text += headers[i];
    return 0;
}

RTC(DestroyProgram)(Program** program) {
    delete *program;
    return 0;
}

RTC(CompileProgram)(Program* program, int optionCount, const char** options) {
    ++compiles;
    if (++running > 1) mostRunning = running.load();
    // "rendezvous" waits for another compile to be running too, and "slow" gives one time to start.
    const auto has = [&](const char* word) { return program->source.find(word) != std::string::npos; };
    for (int i = 0; i < (has("rendezvous") ? 2000 : 10) && (has("rendezvous") || has("slow")) && mostRunning < 2; ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    --running;
    if (has("#error")) program->log = "fake: " + std::string(10000, '.') + " an #error";
    if (has("#warning")) program->log = "fake: a #warning";
    if (has("#error") && !has("extern_only")) return 6;
    for (int i = 0; i < optionCount; ++i) program->code += std::string(options[i]) + ' ';
#ifndef FAKE_NVRTC
    if (const int status = actAsHiprtc(*program); status != 0) return status;
#endif
    program->code += program->text;
    return has("#error") ? 6 : 0;
}

RTC(AddNameExpression)(Program* program, const char* expression) {
    program->expressions.emplace(expression);
    return 0;
}
RTC(GetLoweredName)(Program* /*program*/, const char* /*expression*/, const char** name) {
    return give(name, "lowered");
}
RTC(GetProgramLogSize)(Program* program, size_t* size) { return give(size, program->log.size() + 1); }
RTC(GetProgramLog)(Program* program, char* log) { return giveText(log, program->log); }

#ifdef FAKE_NVRTC
RTC(GetNumSupportedArchs)(int* count) { return give(count, 3); }
RTC(GetSupportedArchs)(int* list) { return give(list, 75) + give(list + 1, 86) + give(list + 2, 90); }
RTC(GetCUBINSize)(Program* program, size_t* size) {
    return give(size, program->code.find("=sm_") == std::string::npos ? 0 : program->code.size() + 1);
}
RTC(GetCUBIN)(Program* program, char* code) { return giveText(code, program->code); }
RTC(GetPTXSize)(Program* program, size_t* size) { return give(size, program->code.size() + 5); }
RTC(GetPTX)(Program* program, char* code) { return giveText(code, "PTX " + program->code); }
#else
RTC(GetCodeSize)(Program* program, size_t* size) { return give(size, program->code.size() + 1); }
RTC(GetCode)(Program* program, char* code) { return giveText(code, program->code); }
RTC(GetBitcodeSize)(Program* program, size_t* size) {
    return give(size, program->code.empty() ? 0 : program->code.size() + 4);
}
RTC(GetBitcode)(Program* program, char* code) { return giveText(code, "BC " + program->code); }
#endif
