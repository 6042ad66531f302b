// Turns a compiler's log into one about the user's own files, with advice where the cause is known.
#pragma once

#include "../dialect/flatten.h"

namespace orochi::compile {

/// The header whose absence a log reports, by its real name. Empty if there is none.
std::string missingHeaderIn(std::string_view log, const FlatSources& sources);

/// Without the names that flattening made up.
std::string restoreNames(std::string log, const FlatSources& sources);

/// Lines to add to a failed compile's log.
std::string adviseOn(std::string_view log, const std::string& missingHeader, const IncludeGraph& graph, const Job& job);

} // namespace orochi::compile
