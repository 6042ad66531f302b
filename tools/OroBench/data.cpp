#include "data.h"

#include <Orochi/platform/text.h>

#include <algorithm>

namespace orochi::bench {
namespace {

constexpr const char* kSource = R"(
using u64 = unsigned long long;

struct Random {
    u64 state;

    __device__ Random(u64 stream, u64 index) : state(stream << 48 ^ index) { state = bits(); }

    __device__ u64 bits() {
        u64 x = state += 0x9e3779b97f4a7c15;
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        return x ^ x >> 31;
    }
    __device__ float unit() { return ((bits() >> 41) + 0.5f) / 8388608; }
    __device__ float normal() {
        const float radius = sqrtf(-2 * logf(unit()));
        return radius * cosf(6.2831853f * unit());
    }

    // Below the limit, with a chance that falls as 1 / rank.
    __device__ u64 zipf(u64 limit) { return (u64)exp((bits() >> 11) / 9007199254740992.0 * log(limit + 1.0)) - 1; }
};

struct Keys {
    u64 index, count;
    Random random;

    __device__ u64 uniform() { return random.bits(); }
    __device__ u64 lowEntropy() { return random.bits() & random.bits() & random.bits(); }
    __device__ u64 equal() { return 0x1234567812345678; }
    __device__ u64 sorted() { return index * ((~0ULL >> (64 - KEY_BITS)) / count); }
    __device__ u64 reversed() { return (count - 1 - index) * ((~0ULL >> (64 - KEY_BITS)) / count); }

    // The numbers of a text's words, the commonest first. Wide ones are hashed, as a database's ids are.
    __device__ u64 zipf() { return KEY_BITS == 32 ? random.zipf(count) : Random(1, random.zipf(count)).bits(); }

    __device__ u64 ids() { return Random(1, random.bits() % 100000).bits(); }

    __device__ u64 normalFloat() { return __float_as_uint(random.normal()); }

    __device__ static u64 mortonCode(const float (&point)[3]) {
        constexpr int kBits = KEY_BITS / 3;
        u64 code = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const u64 cell = (u64)(fminf(fmaxf(point[axis], 0), 0.9999999f) * (1 << kBits));
            for (int bit = 0; bit < kBits; ++bit) code |= (cell >> bit & 1) << (3 * bit + axis);
        }
        return code;
    }

    // The centres of triangles: a few objects have most of them. Half of the objects are shells, and half are clouds.
    __device__ u64 morton() {
        Random object(2, random.zipf(500));
        const float radius = 0.1f * exp2f(-5 * object.unit());
        float point[3] = {random.normal(), random.normal(), random.normal()};
        const float length = sqrtf(point[0] * point[0] + point[1] * point[1] + point[2] * point[2]) + 1e-9f;
        const float scale = radius / (object.unit() < 0.5f ? length : 3);
        for (float& x : point) x = 0.1f + 0.8f * object.unit() + scale * x;
        return mortonCode(point);
    }

    // Particles in a grid of 128^3, in the last frame's order. Some have moved to a neighbouring cell since.
    __device__ u64 cells() {
        const u64 last = (index << 21) / count;
        u64 cell = 0;
        for (int shift = 0; shift < 21; shift += 7) {
            const float moved = (last >> shift & 127) + random.unit() + 0.05f * random.normal();
            cell |= (u64)fminf(fmaxf(moved, 0), 127) << shift;
        }
        return cell;
    }

    // A 1080p frame has 120 x 68 tiles. Each splat covers 2 x 2 of them at one depth, and most are near the middle.
    __device__ u64 splats() {
        Random splat(3, index / 4);
        const u64 x = (u64)(splat.unit() * 59.5f + splat.unit() * 59.5f) + index % 2;
        const u64 y = (u64)(splat.unit() * 33.5f + splat.unit() * 33.5f) + index / 2 % 2;
        return (y * 120 + x) << 32 | __float_as_uint(0.2f + 5 * expf(0.7f * splat.normal()));
    }

    // So few that a sample is likely to miss them.
    __device__ u64 hiddenCluster() {
        return random.bits() % count < sqrtf(count) / 2 ? equal() ^ random.bits() % 4096 : random.bits();
    }

    __device__ u64 heavyKey() { return random.unit() < 0.3f ? equal() : random.bits(); }
    __device__ u64 outliers() { return random.unit() < 0.001f ? random.bits() : equal() ^ random.bits() % 65536; }
    __device__ u64 bitGap() { return random.bits() & (15ULL << (KEY_BITS - 4) | 0xfffff); }
    __device__ u64 magnitudes() {
        const u64 bits = random.bits() >> (64 - KEY_BITS);
        return bits >> random.bits() % KEY_BITS;
    }
};

extern "C" __global__ void generate(void* keys, u64 count) {
    const u64 index = blockIdx.x * (u64)blockDim.x + threadIdx.x;
    if (index >= count) return;
    const u64 key = Keys{index, count, Random(0, index)}.FUNCTION();
    if (KEY_BITS == 64) ((u64*)keys)[index] = key;
    else ((unsigned*)keys)[index] = (unsigned)key;
})";

std::vector<Data> listData() {
    std::vector<Data> all = {{"cells", "cells", KeyType::Uint32},
                             {"floats", "normalFloat", KeyType::Float32},
                             {"ids", "ids", KeyType::Uint64},
                             {"splats", "splats", KeyType::Uint64},
                             {"splats-45-bits", "splats", KeyType::Uint64, 45}};
    constexpr std::pair<const char*, const char*> kOfBothWidths[] = {
        {"morton", "morton"},      {"zipf", "zipf"},
        {"uniform", "uniform"},    {"low-entropy", "lowEntropy"},
        {"equal", "equal"},        {"sorted", "sorted"},
        {"reversed", "reversed"},  {"hidden-cluster", "hiddenCluster"},
        {"heavy-key", "heavyKey"}, {"outliers", "outliers"},
        {"bit-gap", "bitGap"},     {"magnitudes", "magnitudes"}};
    for (const auto& [name, function] : kOfBothWidths)
        for (const KeyType type : {KeyType::Uint32, KeyType::Uint64}) all.push_back({name, function, type});
    return all;
}

} // namespace

const std::vector<Data>& allData() {
    static const std::vector<Data> all = listData();
    return all;
}

const Data& dataNamed(std::string_view name, KeyType type) {
    return *std::find_if(allData().begin(), allData().end(),
                         [&](const Data& data) { return data.name == name && data.type == type; });
}

Generator::Generator(const Data& data)
    : m_kernel(Oro::Program::fromSource(
                   concat("#define KEY_BITS ", bitsOf(data.type), "\n#define FUNCTION ", data.function, kSource))
                   .kernel("generate")) {}

void Generator::operator()(void* keys, uint64_t count) const { m_kernel.forEach(count, nullptr, keys, count); }

} // namespace orochi::bench
