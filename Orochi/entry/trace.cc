#include "trace.h"

#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/log.h"
#include "../platform/text.h"

namespace orochi {
namespace {

std::string showAddress(Word address) { return address != 0 ? concat("0x", hexadecimal(address)) : "null"; }

std::string showText(const char* text) {
    if (!text) return "null";
    char shown[64];
    const bool isCut = copyText(text, shown, sizeof shown) > sizeof shown;
    for (char* c = shown; *c != '\0'; ++c)
        if (static_cast<unsigned char>(*c) < ' ') *c = ' ';
    return concat('"', shown, isCut ? "\"..." : "\"");
}

// tools/dispatch.py gives each type its letter.
std::string showValue(char type, Word word) {
    switch (type) {
    case 'i':
    case 'n': return concat(static_cast<int>(word));
    case 'u': return concat(static_cast<unsigned>(word));
    case 'z': return concat(word);
    case 's': return showText(pointerIn<const char>(word));
    case 'e': return common::GetErrorName(static_cast<oroError_t>(word));
    case 'r': return common::rtcGetErrorString(static_cast<orortcResult>(word));
    case 'f': return concat(*pointerIn<float>(word));
    case 'd': {
        const dim3& size = *pointerIn<dim3>(word);
        return concat('{', size.x, ", ", size.y, ", ", size.z, '}');
    }
    case 'x': {
        const oroExtent& extent = *pointerIn<oroExtent>(word);
        return concat('{', extent.width, ", ", extent.height, ", ", extent.depth, '}');
    }
    case 'h': {
        const oroPitchedPtr& pitched = *pointerIn<oroPitchedPtr>(word);
        return concat('{', showAddress(Word(pitched.ptr)), ", pitch ", pitched.pitch, '}');
    }
    case '.': return "{...}";
    default: return showAddress(word);
    }
}

// A capital letter is a pointer through which the call returns a value of that type.
std::string showArgument(char type, Word word, bool hasSucceeded) {
    if (type < 'A' || type > 'Z') return showValue(type, word);
    if (!hasSucceeded || word == 0) return showAddress(word);
    const auto pointee = static_cast<char>(type - 'A' + 'a');
    const bool isNarrow = pointee == 'i' || pointee == 'n' || pointee == 'u';
    const Word value = pointee == 'f' ? word : isNarrow ? *pointerIn<uint32_t>(word) : *pointerIn<Word>(word);
    return concat(showAddress(word), " -> ", showValue(pointee, value));
}

} // namespace

void traceCall(const char* signature, const Word* words, Word result) {
    const auto status = static_cast<int>(result);
    const bool isFailure = (signature[0] == 'e' || signature[0] == 'r') && status != 0;
    std::string line = concat(functionNameIn(signature), '(');
    const Word* word = words;
    for (ParameterCursor parameter(signature); parameter.next(); ++word)
        line +=
            concat(word == words ? "" : ", ", parameter.name(), '=', showArgument(parameter.type(), *word, !isFailure));
    const int recorded = signature[0] == 'e' ? int{lastFailure().error} : int{lastFailure().compilerError};
    const bool hasMessage = isFailure && status == recorded;
    logLine(Log::Api, concat(line, ") = ", showValue(signature[0], result), hasMessage ? ": " : "",
                             hasMessage ? lastFailure().message : ""));
}

} // namespace orochi
