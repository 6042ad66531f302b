// hiprtc's functions. Orochi has checked their arguments.
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "build.h"
#include "link.h"

#include <algorithm>
#include <cstring>

// NOLINTNEXTLINE(bugprone-reserved-identifier): HIP's name
struct _hiprtcProgram : orochi::host::Program {};

struct ihiprtcLinkState {
    std::vector<orochi::host::Part> parts;
    std::string image;
};

namespace {

// Orochi asks for a result's text right after the call, and so gets the linker's log.
thread_local char linkProblem[4096];

hiprtcResult failToLink(const std::string& problem) {
    orochi::copyText("HIPRTC_ERROR_LINKING: " + problem, linkProblem, sizeof linkProblem);
    return HIPRTC_ERROR_LINKING;
}

} // namespace

hiprtcResult hiprtcVersion(int* major, int* minor) {
    *major = 9; // as every hiprtc
    *minor = 0;
    return HIPRTC_SUCCESS;
}

const char* hiprtcGetErrorString(hiprtcResult result) {
    switch (result) {
    case HIPRTC_SUCCESS: return "HIPRTC_SUCCESS";
    case HIPRTC_ERROR_INVALID_OPTION: return "HIPRTC_ERROR_INVALID_OPTION";
    case HIPRTC_ERROR_COMPILATION: return "HIPRTC_ERROR_COMPILATION";
    case HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID: return "HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID";
    case HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION:
        return "HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION";
    case HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION: return "HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION";
    case HIPRTC_ERROR_LINKING: return linkProblem;
    default: return "HIPRTC_ERROR_INTERNAL_ERROR";
    }
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* name, int headerCount,
                                 const char** headers, const char** includeNames) {
    *program = new _hiprtcProgram;
    (*program)->source = {name && *name != '\0' ? name : "default_program", source};
    for (int i = 0; i < headerCount; ++i) (*program)->headers.push_back({includeNames[i], headers[i]});
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program) {
    delete *program;
    *program = nullptr;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression) {
    if (program->isCompiled()) return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    if (*expression == '\0' || std::strpbrk(expression, ";#\n\r")) return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    program->nameExpressions.emplace_back(expression);
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** lowered) {
    if (!program->isCompiled()) return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const auto& expressions = program->nameExpressions;
    const auto found = std::find(expressions.begin(), expressions.end(), expression);
    if (found == expressions.end()) return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *lowered = program->loweredNames[static_cast<size_t>(found - expressions.begin())].c_str();
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int optionCount, const char** options) {
    return orochi::host::build(*program, {options, options + std::max(optionCount, 0)});
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t* size) {
    *size = program->log.size() + 1;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log) {
    std::memcpy(log, program->log.c_str(), program->log.size() + 1);
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t* size) {
    *size = program->image.size();
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code) {
    program->image.copy(code, program->image.size());
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram program, size_t* size) {
    *size = program->bitcode.size();
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetBitcode(hiprtcProgram program, char* bitcode) {
    program->bitcode.copy(bitcode, program->bitcode.size());
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkCreate(unsigned /*count*/, hiprtcJIT_option* /*options*/, void** /*values*/,
                              hiprtcLinkState* state) {
    *state = new ihiprtcLinkState;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkDestroy(hiprtcLinkState state) {
    delete state;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkAddData(hiprtcLinkState state, hiprtcJITInputType /*type*/, void* data, size_t size,
                               const char* name, unsigned /*count*/, hiprtcJIT_option* /*options*/, void** /*values*/) {
    std::optional<orochi::host::Part> part = orochi::host::fromBitcode({static_cast<const char*>(data), size});
    if (!part)
        return failToLink(orochi::concat(name ? name : "the data",
                                         " is not bitcode of this release of the host device; compile with -fgpu-rdc"));
    state->parts.push_back(std::move(*part));
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkAddFile(hiprtcLinkState state, hiprtcJITInputType type, const char* path, unsigned count,
                               hiprtcJIT_option* options, void** values) {
    std::string error;
    std::optional<std::string> data = orochi::platform::readFile(path, size_t{1} << 30U, &error);
    if (!data) return failToLink(orochi::concat(path, ": ", error));
    return hiprtcLinkAddData(state, type, data->data(), data->size(), path, count, options, values);
}

hiprtcResult hiprtcLinkComplete(hiprtcLinkState state, void** image, size_t* size) {
    if (state->parts.empty()) return failToLink("nothing was added");
    std::string log;
    orochi::host::Toolchain toolchain(log);
    if (!toolchain.start() || !link(state->image, state->parts, toolchain)) return failToLink(log);
    *image = state->image.data();
    if (size) *size = state->image.size();
    return HIPRTC_SUCCESS;
}
