// hiprtc ends the process on some input, so all input is looked at first.
#pragma once

#include "backend.h"

#include <string_view>

namespace orochi::hip {

orortcResult createProgram(orortcProgram* program, const char* source, const char* name, int headerCount,
                           const char** headers, const char** includeNames);
orortcResult destroyProgram(orortcProgram* program);

/// Refuses a processor that this hiprtc does not know, and features that the processor does not have.
orortcResult checkTarget(std::string_view target);

/// Whether checkTarget cannot be sure of a target that it lets pass.
bool isUnusualTarget(std::string_view target);

} // namespace orochi::hip
