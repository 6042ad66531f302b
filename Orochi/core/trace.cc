#include "trace.h"

#include "../platform/text.h"
#include "common.gen.h"
#include "errors.h"

#include <algorithm>
#include <cstdint>

namespace orochi {

std::string showAddress(const void* address) {
    return address ? "0x" + hexadecimal(reinterpret_cast<uintptr_t>(address)) : "null";
}

std::string showValue(const char* text) {
    if (!text) return "null";
    char shown[64];
    const bool isCut = copyText(text, shown, sizeof shown) > sizeof shown;
    std::string line = shown;
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return concat('"', line, isCut ? "\"..." : "\"");
}

std::string showValue(float value) { return std::to_string(value); }

std::string showValue(oroError_t error) { return common::GetErrorName(error); }

std::string showValue(orortcResult error) { return common::rtcGetErrorString(error); }

std::string showValue(const dim3& size) { return concat('{', size.x, ", ", size.y, ", ", size.z, '}'); }

std::string showValue(const oroExtent& extent) {
    return concat('{', extent.width, ", ", extent.height, ", ", extent.depth, '}');
}

std::string showValue(const oroPitchedPtr& pointer) {
    return concat('{', showAddress(pointer.ptr), ", pitch ", pointer.pitch, '}');
}

void traceCall(const char* function, std::initializer_list<TraceArgument> arguments, TraceValue result) {
    std::vector<std::string> shown;
    for (const TraceArgument& argument : arguments)
        shown.push_back(concat(argument.name, '=', argument.value.show(!result.isFailure())));
    const std::string outcome = result.show(true);
    const bool hasMessage = result.isFailure() && (outcome == showValue(lastFailure().error) ||
                                                   outcome == showValue(lastFailure().compilerError));
    logLine(Log::Api, concat(function, '(', join(shown, ", "), ") = ", outcome,
                             hasMessage ? concat(": ", lastFailure().message) : ""));
}

} // namespace orochi
