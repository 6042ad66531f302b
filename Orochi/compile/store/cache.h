#pragma once

#include "../../platform/function_ref.h"
#include "disk_cache.h"

#include <memory>

namespace orochi::compile {

using SharedImage = std::shared_ptr<const Image>;

/// A job's code, from memory, from disk or from the compiler. Equal jobs in several threads compile once.
/// Sets what oroGetCompileLog returns. `probes` receives what the result rests on, for a failure too.
oroError_t obtainImage(SharedImage& image, const Job& job, Probes* probes = nullptr);

/// As obtainImage, for code that the manifest alone decides, such as that of a link.
oroError_t obtainMadeImage(SharedImage& image, const Manifest& manifest, const Description& description,
                           FunctionRef<oroError_t(Image&)> make);

void setCompileLog(std::string_view log);

} // namespace orochi::compile
