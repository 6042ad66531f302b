#include "name_index.h"

#include "../../platform/immortal.h"

#include <algorithm>

namespace orochi::compile {
namespace {

constexpr unsigned kOnNvidia = 1, kOnAmd = 2, kOnHost = 4, kIsOwnable = 8;

struct IndexRow {
    std::string_view header;
    NameKind kind;
    unsigned flags;
    std::string_view names; // with a space after each
};

#include "name_index.gen.h"

bool isNamedEarlier(const BuiltInName& a, const BuiltInName& b) { return a.name < b.name; }

template <unsigned TargetBit>
struct NamesOfTarget : std::vector<BuiltInName> {
    NamesOfTarget() {
        for (const IndexRow& row : kIndexRows) {
            for (size_t at = 0, end = 0; (row.flags & TargetBit) != 0 && at < row.names.size(); at = end + 1) {
                end = row.names.find(' ', at);
                push_back({row.names.substr(at, end - at), row.header, row.kind, (row.flags & kIsOwnable) != 0});
            }
        }
        std::stable_sort(begin(), end(), isNamedEarlier);
    }
};

} // namespace

const std::vector<BuiltInName>& builtInNames(const Target& target) {
    if (target.api() == ORO_API_CUDA) return immortal<NamesOfTarget<kOnNvidia>>();
    if (target.kind == Target::Kind::Amd) return immortal<NamesOfTarget<kOnAmd>>();
    return immortal<NamesOfTarget<kOnHost>>();
}

const BuiltInName* findBuiltInName(std::string_view name, const Target& target) {
    const std::vector<BuiltInName>& names = builtInNames(target);
    const auto found = std::lower_bound(names.begin(), names.end(), BuiltInName{name, {}, {}, false}, isNamedEarlier);
    return found != names.end() && found->name == name ? &*found : nullptr;
}

} // namespace orochi::compile
