#include "dpp.h"

namespace simulator {
namespace {

using Pattern = std::function<int(int lane)>;

Pattern takePattern(Modifiers& modifiers) {
    for (const char* name : {"quad_perm", "dpp8"})
        if (const std::vector<unsigned> from = modifiers.takeList(name); !from.empty())
            return [from, size = int(from.size())](int l) { return l / size * size + int(from[size_t(l % size)]); };
    if (modifiers.takeFlag("row_mirror")) return [](int l) { return l ^ 15; };
    if (modifiers.takeFlag("row_half_mirror")) return [](int l) { return l ^ 7; };

    constexpr std::pair<const char*, int (*)(int, int)> kWithNumber[] = {
        {"row_shl", [](int l, int n) { return (l & 15) + n < 16 ? l + n : -1; }},
        {"row_shr", [](int l, int n) { return (l & 15) >= n ? l - n : -1; }},
        {"row_ror", [](int l, int n) { return (l & ~15) + ((l - n) & 15); }},
        {"wave_shl", [](int l, int) { return l < 63 ? l + 1 : -1; }},
        {"wave_shr", [](int l, int) { return l - 1; }},
        {"wave_rol", [](int l, int) { return (l + 1) & 63; }},
        {"wave_ror", [](int l, int) { return (l - 1) & 63; }},
        {"row_bcast", [](int l, int n) { return n == 15   ? (l & ~15) - 1
                                                : l >= 32 ? 31
                                                          : -1; }},
        {"row_share", [](int l, int n) { return (l & ~15) + n; }},
        {"row_newbcast", [](int l, int n) { return (l & ~15) + n; }},
        {"row_xmask", [](int l, int n) { return l ^ n; }}};
    for (const auto& [name, source] : kWithNumber)
        if (modifiers.has(name)) return [f = source, n = int(modifiers.takeNumber(name))](int l) { return f(l, n); };
    return {};
}

} // namespace

std::optional<Dpp> Dpp::take(Modifiers& modifiers) {
    const bool isOfEight = modifiers.has("dpp8");
    const Pattern pattern = takePattern(modifiers);
    if (!pattern) return std::nullopt;
    Dpp dpp;
    dpp.m_zeroesMissing = modifiers.takeFlag("bound_ctrl") || isOfEight; // its spellings with 0 and 1 mean the same
    dpp.m_readsInactive = modifiers.takeNumber("fi") != 0;
    const auto rows = u64(modifiers.takeNumber("row_mask", 15)), banks = u64(modifiers.takeNumber("bank_mask", 15));
    for (unsigned lane = 0; lane < 64; ++lane) {
        dpp.m_source[lane] = pattern(int(lane));
        dpp.m_enabled |= (rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << lane;
    }
    return dpp;
}

bool Dpp::canRead(unsigned lane, u64 exec) const {
    return m_source[lane] >= 0 && (m_readsInactive || (exec >> m_source[lane] & 1) != 0);
}

u64 Dpp::lanesThatRun(u64 exec) const {
    u64 lanes = exec & m_enabled;
    if (!m_zeroesMissing) forLanes(lanes, [&](unsigned l) { lanes &= ~(u64{!canRead(l, exec)} << l); });
    return lanes;
}

Register Dpp::apply(const Register& source, u64 exec) const {
    Register result{};
    forLanes(exec, [&](unsigned l) { result[l] = canRead(l, exec) ? source[size_t(m_source[l])] : 0; });
    return result;
}

} // namespace simulator
