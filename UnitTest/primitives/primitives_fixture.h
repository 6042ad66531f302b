// Seeded data for the primitives' tests.
#pragma once

#include "../conformance/device.h"

#include <ParallelPrimitives/Primitives.h>
#include <ParallelPrimitives/common/call.h>

#include <cstring>
#include <random>

namespace orochi::test {

template <class T>
bool haveSameBytes(const std::vector<T>& a, const std::vector<T>& b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) ==
                                                     0); // NOLINT(bugprone-suspicious-memory-comparison)
}

template <class T>
T poison() {
    T item;
    std::memset(&item, 0x5a, sizeof item);
    return item;
}

/// An output between two guards, so that it is only aligned to its element and a stray write shows.
template <class T>
class Guarded {
public:
    explicit Guarded(size_t size) : m_buffer(size + 2 * kGuard) { m_buffer.fillBytes(0x5a); }
    explicit Guarded(const std::vector<T>& items) : Guarded(items.size()) {
        m_buffer.upload(items.data(), items.size(), kGuard);
    }

    T* data() const { return m_buffer.data() + kGuard; }

    /// Whether it starts with these items, and nothing else was written.
    bool holds(std::vector<T> expected) const {
        expected.insert(expected.begin(), kGuard, poison<T>());
        expected.resize(m_buffer.size(), poison<T>());
        return haveSameBytes(m_buffer.download(), expected);
    }

    std::vector<T> first(size_t count) const {
        std::vector<T> items(count);
        m_buffer.download(items.data(), count, kGuard);
        return items;
    }

    bool hasIntactGuards() const { return holds(first(m_buffer.size() - 2 * kGuard)); }

private:
    static constexpr size_t kGuard = 33;
    Oro::Buffer<T> m_buffer;
};

class WithPrimitives : public OnDevice {
protected:
    WithPrimitives() { m_primitives.handle()->assumesNoFaults = true; }

    static primitives::KernelStore& store() {
        primitives::KernelStore* found = nullptr;
        Oro::check(primitives::KernelStore::ofCurrentContext(found), "ofCurrentContext");
        return *found;
    }

    static const primitives::Tuning& tuning() { return store().tuning; }

    size_t many() const { return isSoftware() ? 21'000 : 1'300'000; }

    /// Calls `check(size, count)` for several sizes. Every other count is on the device, with room to spare.
    template <class Check>
    void forEachCount(Check check) {
        for (const size_t size : {size_t{0}, size_t{1}, size_t{77}, size_t{6144}, many() + m_random() % 1000}) {
            const Oro::Buffer<uint64_t> wide(std::vector<uint64_t>{size}), excessive(std::vector<uint64_t>{UINT64_MAX});
            const Oro::Buffer<uint32_t> narrow(std::vector<uint32_t>{static_cast<uint32_t>(size)});
            const Oro::Count onDevice[] = {
                {wide.data(), size + m_random() % 9000}, {narrow.data(), 2 * size + 5}, {excessive.data(), size}};
            for (const Oro::Count& count : {Oro::Count(size), onDevice[m_random() % 3]}) {
                SCOPED_TRACE(
                    concat(size, " items, capacity ", count.capacity, ", a count of ", count.onDevice.size, " bytes"));
                check(size, count);
            }
        }
    }

    template <class T>
    std::vector<T> randomBytes(size_t count) {
        std::vector<T> items(count);
        auto* const bytes = reinterpret_cast<unsigned char*>(items.data());
        std::generate(bytes, bytes + count * sizeof(T), [&] { return static_cast<unsigned char>(m_random()); });
        return items;
    }

    template <class T>
    std::vector<T> randomBelow(size_t count, uint64_t limit) {
        std::vector<T> items(count);
        for (T& item : items) item = static_cast<T>(m_random() % limit);
        return items;
    }

    static constexpr unsigned kLengthKinds = 6;

    size_t randomLength(unsigned kind, size_t count) {
        const uint64_t lengths[kLengthKinds] = {m_random() % 3,
                                                m_random() % 33,
                                                m_random() % 700,
                                                m_random() % (count / 3 + 2),
                                                UINT64_MAX / (m_random() | 1U),
                                                count};
        return lengths[kind];
    }

    /// Segments that may leave items out at both ends, and end in empty ones.
    template <class Offset>
    std::vector<Offset> randomOffsets(size_t count, unsigned kind) {
        const size_t margin = m_random() % 2 == 0 ? 0 : count / 9, end = count - margin;
        std::vector<Offset> offsets = {static_cast<Offset>(margin)};
        for (size_t at = margin; at < end;)
            offsets.push_back(static_cast<Offset>(at += std::min(randomLength(kind, count), end - at)));
        offsets.insert(offsets.end(), m_random() % 2 * 600, offsets.back());
        return offsets;
    }

    const Oro::Primitives m_primitives;
    std::mt19937_64 m_random{2026};
};

/// The map x -> scale * x + shift. Composing two is associative, and does not commute.
struct Affine {
    uint32_t scale, shift;
    uint16_t steps, spare;
};

inline Affine compose(Affine a, Affine b) {
    return {a.scale * b.scale, a.shift * b.scale + b.shift, static_cast<uint16_t>(a.steps + b.steps), 0};
}
inline Affine affineOf(uint16_t x) { return {2U * x + 1, x, 1, 0}; }

inline Oro::Expression composing() {
    return Oro::Expression("compose(a, b)")
        .withResultType("Affine")
        .withTransform("Affine(2u * x + 1, x, 1) // each item's map")
        .withSource(R"(
        struct Affine {
            unsigned scale, shift;
            unsigned short steps, spare;
            __device__ Affine(unsigned a, unsigned b, int c) : scale(a), shift(b), steps(c), spare(0) {}
        };
        __device__ Affine compose(Affine a, Affine b) { return {a.scale * b.scale, a.shift * b.scale + b.shift, a.steps + b.steps}; })");
}

} // namespace orochi::test
