// Compares a launch's arguments with the kernel's parameters, and converts those that C++ would.
#include "../Launch.h"
#include "../compile/program/lookup.h"
#include "../compile/program/program.h"
#include "../platform/text.h"
#include "registry.h"

#include <cstring>

namespace orochi::ownership {
namespace {

using Oro::detail::TypeKind;
using Oro::detail::ValueType;

struct Argument {
    ValueType type;
    const void* value;
};

bool isInteger(TypeKind kind) { return kind >= TypeKind::Integer && kind <= TypeKind::Bool; }

std::string nameOfNumber(TypeKind kind, unsigned size) {
    if (kind == TypeKind::Float) return size == 2 ? "half" : size == 4 ? "float" : "double";
    if (kind == TypeKind::Bfloat16) return "bfloat16";
    if (kind == TypeKind::Bool) return "bool";
    if (size == 8) return kind == TypeKind::Unsigned ? "size_t or uint64_t" : "int64_t";
    return concat(kind == TypeKind::Unsigned ? "unsigned " : "", size == 4 ? "int" : size == 2 ? "short" : "char");
}

std::string describeType(const ValueType& type) {
    if (type.kind == TypeKind::Other) return concat("a value of ", type.size, " bytes");
    if (type.kind == TypeKind::Integer && type.size == 8) return "a pointer or a 64-bit integer";
    if (type.kind == TypeKind::Pointer && type.pointee == TypeKind::Other) return "a pointer";
    if (type.kind == TypeKind::Pointer)
        return type.pointee != TypeKind::Integer ? "a pointer to " + nameOfNumber(type.pointee, type.pointeeSize)
                                                 : concat("a pointer to integers of ", type.pointeeSize * 8, " bits");
    const std::string name = nameOfNumber(type.kind, type.size);
    return concat(name[0] == 'i' || name[0] == 'u' ? "an " : "a ", name);
}

// Programs without a half type on the host keep halves in 16-bit integers.
bool pointsAlike(const ValueType& given, const ValueType& taken) {
    return given.pointee == TypeKind::Other || taken.pointee == TypeKind::Other ||
           (given.pointeeSize == taken.pointeeSize &&
            (given.pointee == taken.pointee ||
             (given.pointeeSize == 2 && (given.pointee == TypeKind::Integer || taken.pointee == TypeKind::Integer))));
}

uint64_t widened(const Argument& argument) {
    const unsigned spare = 64 - argument.type.size * 8;
    uint64_t bits = 0;
    std::memcpy(&bits, argument.value, argument.type.size);
    return argument.type.kind == TypeKind::Signed ? static_cast<uint64_t>(static_cast<int64_t>(bits << spare) >> spare)
                                                  : bits;
}

const void* addressIn(const Argument& argument) {
    const void* address = nullptr;
    std::memcpy(&address, argument.value, sizeof address);
    return address;
}

bool fits(uint64_t value, bool isNegative, const ValueType& taken) {
    const uint64_t most = ~uint64_t{0} >> (64 - taken.size * 8);
    switch (taken.kind) {
    case TypeKind::Pointer: return value == 0;
    case TypeKind::Bool: return value <= 1;
    case TypeKind::Unsigned: return !isNegative && value <= most;
    case TypeKind::Signed: return (isNegative ? ~value : value) <= most / 2;
    default: return taken.size < 8 && (isNegative ? ~value <= most / 2 : value <= most); // 8 bytes may be a pointer
    }
}

/// Whether the kernel will read what the caller means. `value` may be moved to a converted copy.
bool pass(const Argument& argument, const void*& value, uint64_t& converted, const ValueType& taken) {
    const ValueType& given = argument.type;
    if (ORO_LIKELY(given.size == taken.size && (taken.kind != TypeKind::Bool || !isInteger(given.kind))))
        return ((given.kind == TypeKind::Float) == (taken.kind == TypeKind::Float) || given.kind == TypeKind::Other ||
                taken.kind == TypeKind::Other) &&
               pointsAlike(given, taken);
    if (!isInteger(given.kind) || given.size > 8 || taken.size > 8 ||
        !(isInteger(taken.kind) || taken.kind == TypeKind::Pointer))
        return false;
    converted = widened(argument);
    value = &converted;
    return fits(converted, given.kind == TypeKind::Signed && static_cast<int64_t>(converted) < 0, taken);
}

ORO_COLD oroError_t refuseArgument(size_t index, const Argument& argument, const ValueType& taken) {
    const ValueType& given = argument.type;
    std::string value;
    if (isInteger(given.kind) && given.size <= 8 && isInteger(taken.kind))
        value = given.kind == TypeKind::Signed ? concat(" of ", static_cast<int64_t>(widened(argument)))
                                               : concat(" of ", widened(argument));
    return fail(oroErrorInvalidValue, concat("argument ", index + 1, " is ", describeType(given), value,
                                             ", and the kernel takes ", describeType(taken)));
}

} // namespace
} // namespace orochi::ownership

namespace Oro::detail {

oroError_t findKernel(KernelRecord& kernel) {
    const ContextScope scope(kernel.program.get());
    ORO_TRY(scope.status());
    auto* const program = static_cast<oroProgram>(kernel.program->handle);
    ORO_TRY(oroProgramGetFunction(&kernel.function, program, kernel.name.c_str()));
    const orochi::KeepLastFailure unknown;
    kernel.knowsParameters = orochi::compile::findParameters(kernel.parameters, program->module, *program->image,
                                                             kernel.name.c_str()) == oroSuccess;
    if (int most = 0;
        oroFuncGetAttribute(&most, ORO_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel.function) == oroSuccess && most > 0)
        kernel.mostThreads = (std::min)(static_cast<unsigned>(most), kernel.mostThreads);
    return oroSuccess;
}

oroError_t allowSharedMemory(const KernelRecord& kernel, size_t bytes) {
    static std::mutex mutex; // or a smaller request could undo a larger one
    const ContextScope scope(kernel.program.get());
    ORO_TRY(scope.status());
    const std::lock_guard<std::mutex> lock(mutex);
    int allowed = 0, fixed = 0, most = 0;
    ORO_TRY(oroFuncGetAttribute(&allowed, ORO_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel.function));
    if (bytes <= static_cast<unsigned>(allowed)) return oroSuccess;
    ORO_TRY(oroFuncGetAttribute(&fixed, ORO_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel.function));
    const auto attribute = oroGetCurAPI() == ORO_API_HIP ? oroDeviceAttributeMaxSharedMemoryPerBlock
                                                         : oroDeviceAttributeSharedMemPerBlockOptin;
    ORO_TRY(oroDeviceGetAttribute(&most, attribute, kernel.program->context->ordinal));
    if (bytes > static_cast<size_t>(most - fixed))
        return orochi::fail(oroErrorInvalidValue,
                            orochi::concat("it asks for ", bytes, " bytes of dynamic shared memory beside ", fixed,
                                           " static ones, and a block can have ", most));
    return oroFuncSetAttribute(kernel.function, oroFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes));
}

oroError_t useInLaunch(Work& work, const KernelRecord& kernel, void* const* arguments) {
    ORO_TRY(work.status());
    ORO_TRY(work.use(kernel.program.get()));
    for (size_t i = 0; arguments && work.isCaptured() && i < kernel.parameters.size(); ++i)
        if (arguments[i]) work.keepWhatIsNamedIn(arguments[i], kernel.parameters[i].size);
    return oroSuccess;
}

oroError_t launchKernel(const KernelRecord& kernel, const dim3& grid, const dim3& block, unsigned sharedBytes,
                        oroStream_t stream, const LaunchArguments& arguments, uint64_t digestOfTypes) {
    if (kernel.knowsParameters && arguments.count != kernel.parameters.size())
        return orochi::fail(oroErrorInvalidValue,
                            orochi::concat("it takes ", kernel.parameters.size(), " arguments, not ", arguments.count));
    Work work(stream, *kernel.program);
    ORO_TRY(work.status());
    ORO_TRY(work.use(kernel.program.get()));
    bool isAnyConverted = false;
    for (size_t i = 0; i < arguments.count; ++i) {
        const orochi::ownership::Argument argument = {arguments.types[i], arguments.values[i]};
        if (kernel.knowsParameters &&
            !pass(argument, arguments.values[i], arguments.converted[i], kernel.parameters[i]))
            return refuseArgument(i, argument, kernel.parameters[i]);
        isAnyConverted |= arguments.values[i] != argument.value;
        if (arguments.resources[i])
            ORO_TRY(work.use(arguments.resources[i]));
        else if (work.isCaptured())
            work.keepWhatIsNamedIn(argument.value, argument.type.size);
        else if (argument.type.kind == TypeKind::Pointer)
            work.keepWhatIsAt(addressIn(argument));
    }
    if (!isAnyConverted && kernel.passedTypes != digestOfTypes) kernel.passedTypes = digestOfTypes;
    return oroModuleLaunchKernel(kernel.function, grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes,
                                 stream, arguments.values, nullptr);
}

ORO_HOT bool isLaunchRepeated(const KernelRecord& kernel, oroStream_t stream, const ValueType* types,
                              Resource* const* resources, size_t count) {
    const orochi::ownership::StreamMemo* const ready = orochi::ownership::streamReadyFor(stream, *kernel.program);
    if (!ready) return false;
    for (size_t i = 0; i < count; ++i) {
        const Resource* const used = resources[i];
        const bool isNoted = used ? used->context.get() == ready->context && used->isLatestUser(ready->resource)
                                  : ready->isBlocking || types[i].kind != TypeKind::Pointer;
        if (!isNoted) return false;
    }
    // Only the driver knows of the captures that another library has begun.
    oroStreamCaptureStatus status = oroStreamCaptureStatusNone;
    return oroStreamIsCapturing(stream, &status) == oroSuccess && status == oroStreamCaptureStatusNone;
}

} // namespace Oro::detail
