#include "checker.h"

#include "../core/allocations.h"
#include "../core/guarded.h"
#include "../core/source_lines.h"
#include "../image.h"

#include <algorithm>
#include <cstring>

namespace orochi::host {
namespace {

using oro_host::Access;
using oro_host::Range;
using Variable = ihipModule_t::Variable;

// Past the last variable too, an access belongs to shared memory.
constexpr size_t kSharedMargin = 28;

const char* verbFor(Access access) {
    constexpr const char* kVerbs[] = {
        "read", "wrote", "read", "wrote", "read atomically", "wrote atomically", "updated atomically"};
    return kVerbs[static_cast<int>(access)];
}

bool holds(Range range, size_t start, size_t size) {
    return start - range.start < range.size && size <= range.size - (start - range.start);
}

size_t distanceTo(const Variable& v, size_t offset) {
    return offset < v.offset ? v.offset - offset : offset < v.offset + v.size ? 0 : offset - v.offset - v.size + 1;
}

const Variable& nearestTo(const std::vector<Variable>& variables, size_t offset) {
    auto after = std::upper_bound(variables.begin(), variables.end(), offset,
                                  [](size_t at, const Variable& v) { return at < v.offset; });
    const bool takesEarlier = after == variables.end() || (after != variables.begin() &&
                                                           distanceTo(after[-1], offset) <= distanceTo(*after, offset));
    return takesEarlier ? after[-1] : *after;
}

std::string describeOffset(const Variable& variable, size_t offset, const std::string& name) {
    return concat("at offset ", static_cast<ptrdiff_t>(offset - variable.offset), " of ", name, ", which has ",
                  variable.size, " bytes");
}

// The gap keeps an overrun out of the next block.
void* allocateInKernel(size_t size) {
    constexpr size_t kGap = 64;
    char* const bytes = size < SIZE_MAX - kGap ? static_cast<char*>(std::malloc(size + kGap)) : nullptr;
    if (bytes)
        addAllocation({bytes, std::max<size_t>(size, 1), Origin::KernelHeap}, std::shared_ptr<void>(bytes, std::free));
    return bytes;
}

} // namespace

Checker::Checker(unsigned waveShift, Fail fail)
    : Checks{}, m_waveShift(waveShift), m_fail(std::move(fail)), m_races(*this, waveShift) {
    access = onAccess;
    misaligned = onMisaligned;
    fence = [](Checks* self) { static_cast<Checker*>(self)->m_races.fence(); };
    endThread = [](Checks* self) { static_cast<Checker*>(self)->settleThread(); };
    allocate = allocateInKernel;
    release = onRelease;
}

void Checker::startLaunch(const Launch& launch, const char* storage) {
    m_launch = &launch;
    m_module = launch.kernel->module;
    m_shared = m_module->sharedVariables;
    for (Variable& variable : m_shared)
        if (variable.symbol == kDynamicShared) variable.size = launch.dynamicSharedBytes;
    m_lastShared = {};
    threadLocal = {reinterpret_cast<size_t>(storage), m_module->threadLocalSize};
    std::fill(std::begin(known), std::end(known), Range{});
    m_races.startLaunch(*m_module, storage);
}

void Checker::startBlock() {
    std::fill(std::begin(ranToTheEnd), std::end(ranToTheEnd), false);
    m_races.startBlock();
}

void Checker::resumeThread(unsigned number) {
    thread = number;
    stack = m_threads[number].stack;
    waveStamp = waveStamps[number >> m_waveShift];
    hasReturnedEarly = false;
}

void Checker::suspendThread(const Frame& frame) {
    m_threads[thread] = {stack, frame};
    if (hasDoubts) settleThread();
}

void Checker::settleThread() {
    if (const auto finding = m_races.settle(false)) m_fail(describe(*finding));
}

Failure Checker::passBarrier(unsigned number) {
    if (Failure earlier = settle(); earlier.error != hipSuccess) return earlier;
    m_races.barrier();
    const auto* const ended = static_cast<const bool*>(std::memchr(ranToTheEnd, 1, sizeof ranToTheEnd));
    if (!ended) return {};
    return {hipErrorLaunchFailure, concat("not every thread reaches a barrier: ", describeThread(number, *m_launch),
                                          " waits", describeLineOf(number), ", and ",
                                          describeThread(ended - ranToTheEnd, *m_launch), " passed it by and ended")};
}

Failure Checker::passMeeting(unsigned wave, oro_host::Mask lanes, oro_host::Mask named) {
    m_races.meet(wave, lanes);
    const unsigned first = wave << m_waveShift, waiting = first + __builtin_ctzll(lanes);
    for (oro_host::Mask absent = named & ~lanes; absent != 0; absent &= absent - 1)
        if (const unsigned lane = __builtin_ctzll(absent); lane >> m_waveShift == 0 && ranToTheEnd[first + lane])
            return {hipErrorLaunchFailure,
                    concat("not every lane of its mask reaches a wave operation: ", describeThread(waiting, *m_launch),
                           " waits with the mask 0x", hexadecimal(named), describeLineOf(waiting), ", and ",
                           describeThread(first + lane, *m_launch), " passed it by and ended")};
    return {};
}

Failure Checker::settle() {
    const auto finding = m_races.settle(true);
    return finding ? describe(*finding) : Failure();
}

std::string Checker::describeLineOf(unsigned number) const { return describeLine(m_threads[number].frame, *m_module); }

void Checker::onAccess(Checks* checks, size_t address, size_t size, Access access) {
    auto& self = *static_cast<Checker*>(checks);
    const Frame frame = ORO_CALLERS_FRAME;
    if (access >= Access::AtomicRead && address % size != 0)
        self.fail(
            concat("made an atomic access of ", size, " bytes at the misaligned address 0x", hexadecimal(address)),
            frame);
    const size_t offset = address - self.threadLocal.start;
    if (offset >= self.threadLocal.size + kSharedMargin) {
        if (access > Access::Write) self.m_races.acquire();
        if (holds(self.stack, address, size) ||
            holds(self.known[address / oro_host::kKnownSpan % oro_host::kKnownCount], address, size))
            return;
        if (const std::string problem = self.judgeGlobal(address, size); !problem.empty())
            self.fail(concat(verbFor(access), ' ', size, " bytes ", problem), frame);
        return;
    }
    if (!holds(self.m_lastShared, offset, size)) {
        if (self.stamps[offset / 4] == oro_host::kNotShared) return;
        if (const std::string problem = self.judgeShared(offset, size); !problem.empty())
            self.fail(concat(verbFor(access), ' ', size, " bytes ", problem), frame);
    }
    // The first frame is the hook's. The second may be a built-in function's, so the third is kept too.
    const auto offsetOf = [&](const Frame* call) {
        return static_cast<uint32_t>(self.m_module->offsetOf(call->returnAddress));
    };
    if (const auto finding =
            self.m_races.access(offset, size, access, {offsetOf(frame.caller), offsetOf(frame.caller->caller)}))
        self.m_fail(self.describe(*finding));
}

std::string Checker::judgeShared(size_t offset, size_t size) {
    const Variable& nearest = nearestTo(m_shared, offset);
    m_lastShared = {nearest.offset, nearest.size};
    return holds(m_lastShared, offset, size) ? "" : "outside shared memory, " + describeShared(offset);
}

std::string Checker::judgeGlobal(size_t address, size_t size) {
    const void* const pointer = reinterpret_cast<const void*>(address);
    const auto accept = [&](size_t start, size_t length) {
        known[address / oro_host::kKnownSpan % oro_host::kKnownCount] = {start, length};
        return "";
    };
    if (m_module->holds(pointer)) {
        const size_t offset = m_module->offsetOf(pointer);
        if (std::none_of(m_module->dataSections.begin(), m_module->dataSections.end(),
                         [&](const Variable& section) { return distanceTo(section, offset) == 0; }))
            return "";
        const Variable& nearest = nearestTo(m_module->globals, offset);
        if (holds({nearest.offset, nearest.size}, offset, size))
            return accept(m_module->base + nearest.offset, nearest.size);
        return "outside a variable, " + describeOffset(nearest, offset, plainName(nearest.symbol));
    }
    const size_t argumentBytes = m_launch->arguments.size() * sizeof(Launch::ArgumentChunk);
    if (holds({reinterpret_cast<size_t>(m_launch->arguments.data()), argumentBytes}, address, size)) return "";
    if (const std::optional<Allocation> found = findAllocation(pointer)) {
        if (found->isDormant) return "of a graph's memory that is freed, or not allocated yet";
        if (checkRange(pointer, size, true) != hipSuccess)
            return concat("that go ", size - found->bytesFrom(pointer), " bytes past the end of an allocation of ",
                          found->size, " bytes");
        openDeviceMemory(pointer);
        const Range range = {reinterpret_cast<size_t>(found->start), found->size};
        // A kernel may free its own memory while the launch goes on.
        if (found->origin != Origin::KernelHeap) shareWholeSpan(address, range);
        return accept(range.start, range.size);
    }
    const std::string stray = describeStrayAddress(pointer);
    if (!stray.empty()) return concat("outside any live allocation, ", stray);
    if (const size_t offset = address - threadLocal.start;
        offset + oro_host::kMaxSharedBytes < threadLocal.size + 2 * size_t{oro_host::kMaxSharedBytes})
        return concat("at 0x", hexadecimal(address),
                      ", outside shared memory and in no allocation, such as pageable host memory");
    return concat("at 0x", hexadecimal(address),
                  ", which is in no allocation: it is pageable host memory, or a stray pointer");
}

void Checker::shareWholeSpan(size_t address, Range allocation) const {
    using oro_host::kKnownSpan;
    const size_t span = address / kKnownSpan;
    if (holds(allocation, span * kKnownSpan, kKnownSpan))
        m_module->wholeSpans[span % oro_host::kKnownCount].store(address | (kKnownSpan - 1), std::memory_order_release);
}

void Checker::forgetWholeSpans(const ihipModule_t& module) {
    for (size_t i = 0; i < oro_host::kKnownCount; ++i) module.wholeSpans[i].store(0, std::memory_order_relaxed);
}

void Checker::onMisaligned(Checks* checks, size_t address, size_t alignment) {
    static_cast<Checker*>(checks)->fail(
        concat("made a misaligned access at 0x", hexadecimal(address), ", whose type needs a multiple of ", alignment),
        ORO_CALLERS_FRAME);
}

void Checker::onRelease(Checks* checks, void* address) {
    if (!address) return;
    const std::optional<Allocation> found = findAllocation(address);
    if (!found || found->start != address || found->origin != Origin::KernelHeap)
        static_cast<Checker*>(checks)->fail("freed memory that is freed already, or is not from malloc",
                                            ORO_CALLERS_FRAME);
    removeAllocation(address);
    for (size_t span = 0; span <= found->size / oro_host::kKnownSpan + 1 && span < oro_host::kKnownCount; ++span)
        checks->known[(reinterpret_cast<size_t>(address) / oro_host::kKnownSpan + span) % oro_host::kKnownCount] = {};
}

std::string Checker::describeShared(size_t offset) const {
    const Variable& nearest = nearestTo(m_shared, offset);
    return describeOffset(nearest, offset,
                          nearest.symbol == kDynamicShared ? "the dynamic shared memory" : plainName(nearest.symbol));
}

Failure Checker::describe(const RaceChecker::Finding& finding) const {
    const auto tell = [&](const RaceChecker::Event& event) {
        return concat(describeThread(event.thread, *m_launch), ' ', verbFor(event.access),
                      describeLine(m_module->path, {event.calls.begin(), event.calls.end()}));
    };
    if (!finding.earlier)
        return {hipErrorLaunchFailure, concat("a read of shared memory that was never written, ",
                                              describeShared(finding.offset), ": ", tell(finding.event))};
    return {hipErrorLaunchFailure,
            concat("a race on shared memory, ", describeShared(finding.offset), ": ", tell(finding.event), ", and ",
                   tell(*finding.earlier), ", with no barrier between them")};
}

void Checker::fail(const std::string& what, const Frame& frame) const {
    m_fail(
        {hipErrorIllegalAddress, concat(describeThread(thread, *m_launch), ' ', what, describeLine(frame, *m_module))});
}

} // namespace orochi::host
