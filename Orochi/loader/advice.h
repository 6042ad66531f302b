// Causes and remedies in plain words. Each function returns an empty string when it has nothing to add.
#pragma once

#include "../Orochi.h"

#include <string>

namespace orochi::loader {

/// A message followed by advice, as sentences.
std::string withAdvice(const std::string& message, const std::string& advice);

std::string adviseOnOpenFailure(const std::string& path, const std::string& systemMessage);
std::string adviseOnHipStart();
std::string adviseOnCudaStart(int nativeCode);

/// For a Radeon that ROCm does not list. `architecture` is as in gcnArchName.
std::string adviseOnArchitecture(const std::string& architecture);

} // namespace orochi::loader
