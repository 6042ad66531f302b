// The kinds and sizes of kernels' parameters, which compiled code does not tell.
#pragma once

#include "../dialect/flatten.h"
#include "parameter_types.h"

#include <map>

namespace orochi::compile {

/// An image keeps them among its lowered names: this mark and a kernel's symbol, with a text such as "i8:pf4 f4 i4:u
/// s12".
constexpr std::string_view kSignatureMark = "#";
using Signatures = std::map<std::string, std::string>;

/// For a program that has just been compiled from these sources. A kernel whose signature cannot be had is left out.
Signatures readSignatures(orortcProgram program, const Job& job, const IncludeGraph& graph, FlatSources sources,
                          std::vector<std::string> options);

Signatures signaturesInPtx(std::string_view ptx);

ParameterTypes parseSignature(std::string_view signature);

} // namespace orochi::compile
