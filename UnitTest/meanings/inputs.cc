// The recorded results depend on every value here, so a change needs a new recording.
#include "table.h"

#include <algorithm>
#include <random>

namespace orochi::test::meanings {
namespace {

using Words = std::vector<uint64_t>;

struct Format {
    unsigned width, fraction; ///< the latter is 0 for an integer
    bool isPair;

    uint64_t sign() const { return uint64_t{1} << (width - 1); }
    uint64_t mostExponent() const { return (sign() - 1) >> fraction; }
    uint64_t power(int exponent) const { return (mostExponent() / 2 + static_cast<uint64_t>(exponent)) << fraction; }
};

Format formatOf(const std::string& type) {
    if (type[0] == 'h' || type[0] == 'b') return {16, type[0] == 'h' ? 10U : 7U, type.back() == '2'};
    if (type == "float" || type == "double") return type == "float" ? Format{32, 23, false} : Format{64, 52, false};
    return {type.find("long") != std::string::npos ? 64U : type.back() == 't' && type != "int" ? 16U : 32U, 0, false};
}

Words edgesOf(const Format& f) {
    Words edges;
    if (f.fraction == 0) {
        for (const unsigned bit : {0U, 1U, 5U, 8U, 11U, 15U, 16U, 23U, 24U, 31U, 32U, 53U, 63U})
            for (const uint64_t near : {~uint64_t{0}, uint64_t{0}, uint64_t{1}})
                if (bit < f.width) edges.push_back((uint64_t{1} << bit) + near);
        edges.insert(edges.end(), {~uint64_t{0}, ~uint64_t{1}, ~uint64_t{31}, 0x7f807f807f807f80, 0x8000ffff8000ffff});
        return edges;
    }
    const uint64_t unit = uint64_t{1} << f.fraction, infinity = f.mostExponent() << f.fraction;
    edges = {0,
             1,
             3,
             unit - 1,
             unit,
             f.power(-1) - 1,
             f.power(-1),
             f.power(0) - 1,
             f.power(0),
             f.power(0) + 1,
             f.power(0) + unit / 2,
             f.power(1) + unit / 4,
             f.power(1) + unit / 2,
             infinity - unit,
             infinity - 1,
             infinity,
             infinity + 1,
             infinity + unit / 2};
    for (const int exponent : {15, 16, 31, 32, 63, 64})
        if (f.power(exponent) < infinity) edges.insert(edges.end(), {f.power(exponent) - 1, f.power(exponent)});
    for (size_t i = 0, count = edges.size(); i < count; ++i) edges.push_back(edges[i] | f.sign());
    return edges;
}

// Short fractions make ties, and a long run of zeros with a last bit set shows a second rounding.
uint64_t randomOf(const Format& f, const Words& edges, std::mt19937_64& random) {
    const auto below = [&](uint64_t count) { return random() % count; };
    if (below(8) == 0) return edges[below(edges.size())];
    const unsigned digits = f.fraction != 0 ? f.fraction : static_cast<unsigned>(1 + below(f.width));
    const uint64_t kind = below(4), cut = kind == 0 ? 0 : below(digits);
    uint64_t bits = random() >> (64 - digits) >> cut << cut;
    bits |= kind == 1 ? 1 : 0;
    if (f.fraction == 0) return below(4) == 0 ? 0 - bits : bits;
    const uint64_t bias = f.mostExponent() / 2, reach = std::min<uint64_t>(bias, below(2) == 0 ? 4 : 66);
    const uint64_t exponent = below(4) == 0 ? below(f.mostExponent()) : bias - reach + below(2 * reach + 1);
    return bits | exponent << f.fraction | (below(2) == 0 ? f.sign() : 0);
}

} // namespace

Words inputsFor(const std::vector<std::string>& types) {
    Words inputs(kMostArguments * kInputs);
    std::mt19937_64 random(types.size());
    // Three arguments have too many combinations, but the random values have edges among them too.
    size_t crossed = types.size() < 3 ? 1 : 0, combinations = 1;
    for (const std::string& type : types) crossed *= edgesOf(formatOf(type)).size();
    for (size_t n = 0; n < types.size(); ++n) {
        const Format format = formatOf(types[n]);
        const Words edges = edgesOf(format);
        for (size_t i = 0; i < kInputs; ++i) {
            uint64_t& word = inputs[n * kInputs + i];
            word = i < crossed ? edges[i / combinations % edges.size()] : randomOf(format, edges, random);
            if (format.isPair) word = (word & 0xffff) | randomOf(format, edges, random) << 16U;
        }
        combinations *= edges.size();
    }
    return inputs;
}

} // namespace orochi::test::meanings
