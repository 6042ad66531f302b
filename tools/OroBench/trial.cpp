#include "trial.h"

#include <ParallelPrimitives/common/scratch_pool.h>

#include <numeric>

namespace orochi::bench {
namespace {

size_t peerScratchFor([[maybe_unused]] const Work& work) {
    size_t size = 0;
    if constexpr (kIsBuiltWithCub)
        if (hasCub()) runCub(work, nullptr, size);
    return size + 1;
}

} // namespace

Trial::Trial(Task task, const Data& data, uint64_t count)
    : m_generate(data), m_words(count * bitsOf(data.type) / 32), m_input(m_words), m_output(m_words),
      m_valuesIn(task == Task::Pairs ? count : 2),
      m_valuesOut(m_valuesIn.size()), m_work{task,           data.type,       data.endBit,       count,
                                             m_input.data(), m_output.data(), m_valuesIn.data(), m_valuesOut.data()},
      m_peerScratch(peerScratchFor(m_work)) {
    reset();
    Generator(dataNamed("sorted", KeyType::Uint32))(m_valuesIn.data(), m_valuesIn.size());
}

Result Trial::run(const std::string& name, double passes) {
    oroScratch needs = {};
    runOurs(&needs);
    const bool isSort = m_work.task == Task::Keys || m_work.task == Task::Pairs;
    // Even a sort that needs no scratch asks for the alignment.
    const size_t allowed = std::max(m_peerScratch.size() + m_peerScratch.size() / 50, primitives::kScratchAlignment);
    if (hasCub() && isSort && needs.size > allowed)
        std::printf("note: the scratch is %zu bytes, and CUB's %zu\n", needs.size, m_peerScratch.size());
    check(name);
    std::vector<Timed> contenders = {
        timeOurs(),
        timed([&] { Oro::check(oroMemcpyDtoDAsync(m_output.data(), m_input.data(), m_words * 4, nullptr), "copy"); })};
    if (hasCub()) contenders.push_back(timed([&] { runPeer(); }));
    std::vector<Timing> timings = measure(contenders);
    timings.resize(3);
    return {name,       m_work.count,
            timings[0], hasCub() ? "CUB" : "",
            timings[2], passes * timings[1].microseconds / timings[0].microseconds};
}

void Trial::check(const std::string& name) {
    if (!(hasCub() ? matchesPeer() : matchesHost()))
        throw std::runtime_error(concat(name, " of ", m_work.count, " items gave a wrong result"));
}

Timed Trial::timed(const std::function<void()>& action) {
    return [this, action] {
        if (m_work.task == Task::KeysOverwriting) m_generate(m_work.input, m_work.count);
        return m_timer.microsecondsOf(action, beforeEachTiming);
    };
}

template <class Key>
void Trial::sort(const Oro::Execution& on) const {
    const Oro::SortOptions options = {false, m_work.task == Task::KeysOverwriting, 0, m_work.endBit};
    auto* const in = static_cast<Key*>(m_work.input);
    auto* const out = static_cast<Key*>(m_work.output);
    if (m_work.task != Task::Pairs) return m_primitives.sort(in, out, m_work.count, options, on);
    m_primitives.sortPairs(in, out, m_work.valuesIn, m_work.valuesOut, m_work.count, options, on);
}

void Trial::runOurs(oroScratch* scratch) const {
    const Oro::Execution on(nullptr, scratch);
    const uint32_t* const in = m_input.data();
    uint32_t* const out = m_output.data();
    switch (m_work.task) {
    case Task::Keys:
    case Task::KeysOverwriting:
    case Task::Pairs: return withKeyOf(m_work.keyType, [&](auto key) { sort<decltype(key)>(on); });
    case Task::Scan: return m_primitives.exclusiveScan(in, out, m_work.count, 0, ORO_OPERATOR_SUM, on);
    case Task::Reduce: return m_primitives.reduce(in, out, m_work.count, ORO_OPERATOR_SUM, {}, on);
    case Task::Select:
        return m_primitives.selectIf(in, out, m_work.count, reinterpret_cast<uint64_t*>(m_work.valuesOut),
                                     "x < argument", kHalfOfAll, on);
    }
}

const void* Trial::runPeer() {
    [[maybe_unused]] size_t size = m_peerScratch.size();
    if constexpr (kIsBuiltWithCub) return runCub(m_work, m_peerScratch.data(), size);
    return nullptr;
}

void Trial::reset() {
    m_output.fillBytes(0);
    m_valuesOut.fillBytes(0);
    m_generate(m_work.input, m_work.count);
}

bool Trial::matchesPeer() {
    const Words theirs(m_words), theirValues(m_valuesOut.size());
    reset();
    Oro::check(oroMemcpy(theirs.data(), runPeer(), m_words * 4, oroMemcpyDeviceToDevice), "copy");
    Oro::check(oroMemcpy(theirValues.data(), m_valuesOut.data(), theirValues.size() * 4, oroMemcpyDeviceToDevice),
               "copy");
    reset();
    runOurs(nullptr);
    return startAlike(m_output, theirs, m_words) && startAlike(m_valuesOut, theirValues, theirValues.size());
}

bool Trial::isSorted(const std::vector<uint32_t>& input) const {
    const auto keyAt = [&](const std::vector<uint32_t>& words, size_t i) {
        return m_work.keyType == KeyType::Uint64 ? uint64_t{words[2 * i + 1]} << 32U | words[2 * i] : words[i];
    };
    std::vector<std::pair<uint64_t, size_t>> order(m_work.count);
    for (size_t i = 0; i < order.size(); ++i) {
        const uint64_t key = keyAt(input, i);
        const uint64_t flip = m_work.keyType != KeyType::Float32 ? 0 : key >= kHalfOfAll ? UINT32_MAX : kHalfOfAll;
        order[i] = {(key ^ flip) << (64 - m_work.endBit), i};
    }
    std::sort(order.begin(), order.end());
    const std::vector<uint32_t> output = m_output.download(), before = m_valuesIn.download(),
                                after = m_valuesOut.download();
    for (size_t i = 0; i < order.size(); ++i)
        if (keyAt(output, i) != keyAt(input, order[i].second) ||
            (m_work.task == Task::Pairs && after[i] != before[order[i].second]))
            return false;
    return true;
}

bool Trial::matchesHost() {
    reset();
    std::vector<uint32_t> expected = m_input.download();
    runOurs(nullptr);
    if (m_work.task == Task::Scan)
        std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0U);
    else if (m_work.task == Task::Reduce)
        expected = {std::accumulate(expected.begin(), expected.end(), 0U)};
    else if (m_work.task == Task::Select)
        expected.erase(std::remove_if(expected.begin(), expected.end(), [](uint32_t x) { return x >= kHalfOfAll; }),
                       expected.end());
    else
        return isSorted(expected);
    return std::equal(expected.begin(), expected.end(), m_output.download().begin());
}

} // namespace orochi::bench
