#pragma once

#include "../sources/include_graph.h"

namespace orochi::compile {

DialectChoice chooseDialect(const Job& job, const IncludeGraph& graph);

} // namespace orochi::compile
