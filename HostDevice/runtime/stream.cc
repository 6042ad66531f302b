// HIP's calls on streams.
#include "../core/allocations.h"
#include "../core/capture.h"
#include "../core/device.h"
#include "../core/guarded.h"
#include "../core/queues.h"
#include "../settings.h"

#include <thread>

using namespace orochi;
using namespace orochi::host;

namespace {

template <class Word>
hipError_t enqueueOnWord(hipStream_t stream, void* address, std::function<void(Word*)> action) {
    ORO_TRY(checkRange(address, sizeof(Word), true));
    if (reinterpret_cast<uintptr_t>(address) % sizeof(Word) != 0)
        return failWith(hipErrorInvalidValue, "the pointer is misaligned");
    if (settings().hipMajor < 7) ORO_TRY(refuseInCapture(stream, "a wait for a value, or its write,"));
    const auto run = [address, action = std::move(action)] {
        openDeviceMemory(address);
        action(static_cast<Word*>(address));
        return Failure();
    };
    return submit(stream, {kNodeTypeBatchMemOp, {}, [run](hipStream_t target) { return enqueue(target, run); }});
}

template <class Word>
hipError_t waitForValue(hipStream_t stream, void* address, Word value, unsigned comparison, Word mask) {
    if (comparison > hipStreamWaitValueNor)
        return failWith(hipErrorInvalidValue, concat("there is no comparison ", comparison));
    return enqueueOnWord<Word>(stream, address, [=](Word* word) {
        for (;; std::this_thread::sleep_for(std::chrono::microseconds(50))) {
            const Word seen = __atomic_load_n(word, __ATOMIC_ACQUIRE) & mask;
            const bool holds[] = {seen >= value, seen == value, (seen & value) != 0, Word(~(seen | value) & mask) != 0};
            if (holds[comparison]) return;
        }
    });
}

template <class Word>
hipError_t writeValue(hipStream_t stream, void* address, Word value) {
    return enqueueOnWord<Word>(stream, address, [=](Word* word) { __atomic_store_n(word, value, __ATOMIC_RELEASE); });
}

} // namespace

hipError_t orochi::host::makeHostCall(Operation& operation, const hipHostNodeParams& parameters) {
    if (!parameters.fn) return failWith(hipErrorInvalidValue, "the host function is null");
    operation = {hipGraphNodeTypeHost, parameters, [parameters](hipStream_t stream) {
                     return enqueue(stream, [parameters] {
                         parameters.fn(parameters.userData);
                         return Failure();
                     });
                 }};
    return hipSuccess;
}

hipError_t hipDeviceSynchronize() {
    ORO_TRY(refuseInAnyCapture("waiting for the device"));
    waitForDevice(currentDevice());
    return takeFailure(currentDevice());
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
    if (flags > hipStreamNonBlocking)
        return failWith(hipErrorInvalidValue, concat("a stream cannot have the flags ", flags));
    *stream = createStream(flags);
    return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

// There is one priority, to which a request is clamped as on a GPU.
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int /*priority*/) {
    return hipStreamCreateWithFlags(stream, flags);
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
    StreamInfo info;
    *priority = 0;
    return describeStream(info, stream);
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return hipSuccess;
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
    StreamInfo info;
    ORO_TRY(describeStream(info, stream));
    *flags = info.flags;
    return hipSuccess;
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* ordinal) {
    StreamInfo info;
    ORO_TRY(describeStream(info, stream));
    *ordinal = info.device;
    return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    ORO_TRY(destroyStream(stream));
    leaveCapture(stream);
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    ORO_TRY(refuseInCapture(stream, "waiting for the stream"));
    ORO_TRY(refuseIfUnsafe("waiting for a stream"));
    return finishStream(stream);
}

hipError_t hipStreamQuery(hipStream_t stream) {
    StreamInfo info;
    ORO_TRY(describeStream(info, stream));
    ORO_TRY(refuseInCapture(stream, "querying the stream"));
    return isIdle(stream) ? takeFailure(info.device) : hipErrorNotReady;
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* userData) {
    Operation call;
    ORO_TRY(makeHostCall(call, {function, userData}));
    return submit(stream, std::move(call));
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* userData, unsigned /*flags*/) {
    ORO_TRY(refuseInCapture(stream, "a callback"));
    return enqueue(stream, [=, device = currentDevice()] {
        callback(stream, peekAtFailure(device), userData);
        return Failure();
    });
}

hipError_t hipStreamWaitValue32(hipStream_t stream, void* address, uint32_t value, unsigned flags, uint32_t mask) {
    return waitForValue(stream, address, value, flags, mask);
}
hipError_t hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value, unsigned flags, uint64_t mask) {
    return waitForValue(stream, address, value, flags, mask);
}
hipError_t hipStreamWriteValue32(hipStream_t stream, void* address, uint32_t value, unsigned /*flags*/) {
    return writeValue(stream, address, value);
}
hipError_t hipStreamWriteValue64(hipStream_t stream, void* address, uint64_t value, unsigned /*flags*/) {
    return writeValue(stream, address, value);
}
