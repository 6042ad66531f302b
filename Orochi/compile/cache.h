#pragma once

#include "compiler.h"

#include <memory>

namespace orochi::compile {

using SharedImage = std::shared_ptr<const Image>;

/// A job's code, from memory, from disk or from the compiler. Equal jobs in several threads compile once.
/// Sets what oroGetCompileLog returns.
oroError_t obtainImage(SharedImage& image, const Job& job);

void setCompileLog(std::string_view log);

} // namespace orochi::compile
