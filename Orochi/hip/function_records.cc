#include "function_records.h"

#include "../platform/handle_map.h"
#include "../platform/text.h"

#include <optional>

namespace orochi::hip {
namespace {

struct FunctionRecord {
    oroModule_t module;
    int ordinal;
    std::optional<int> sharedRoom;
    int carveout = -1;
};

struct FunctionRecords {
    std::mutex mutex;
    HandleMap<oroFunction_t, FunctionRecord> byHandle;
};

FunctionRecords& functionRecords() { return immortal<FunctionRecords>(); }

// Spares a launch the lock. An entry holds until any module is unloaded, since a handle may then be used again.
struct RecentRoom {
    oroFunction_t function;
    uint64_t unloads;
    int room;
};

std::atomic<uint64_t> moduleUnloads{0};
ORO_THREAD_LOCAL RecentRoom recentRooms[13];

RecentRoom& recentRoomFor(oroFunction_t function) {
    return recentRooms[reinterpret_cast<uintptr_t>(function) % std::size(recentRooms)];
}

// HIP follows a null pointer if it is asked about a kernel while another device is current.
oroError_t askForSharedRoom(int& room, oroFunction_t function, int ordinal) {
    const DeviceScope scope(ordinal);
    int total = 0;
    int fixed = 0;
    ORO_TRY(ORO_HIP(DeviceGetAttribute)(&total, hipDeviceAttributeMaxSharedMemoryPerBlock, ordinal));
    ORO_TRY(ORO_HIP(FuncGetAttribute)(&fixed, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function));
    room = total - fixed;
    return oroSuccess;
}

} // namespace

void noteFunction(oroFunction_t function, oroModule_t module, int ordinal) {
    const std::lock_guard<std::mutex> lock(functionRecords().mutex);
    const FunctionRecord* const known = functionRecords().byHandle.find(function);
    if (!known || known->module != module) functionRecords().byHandle[function] = {module, ordinal, std::nullopt};
}

void forgetFunctions(oroModule_t module) {
    const std::lock_guard<std::mutex> lock(functionRecords().mutex);
    ++moduleUnloads;
    auto& records = functionRecords().byHandle;
    records.forEach([&](oroFunction_t function, const FunctionRecord& record) {
        if (record.module == module) records.erase(function);
    });
}

oroError_t getSharedRoom(int& room, oroFunction_t function) {
    RecentRoom& recent = recentRoomFor(function);
    if (recent.function != function || recent.unloads != moduleUnloads) {
        const std::lock_guard<std::mutex> lock(functionRecords().mutex);
        FunctionRecord* const record = functionRecords().byHandle.find(function);
        if (!record) return askForSharedRoom(room, function, currentOrdinal());
        if (!record->sharedRoom) {
            ORO_TRY(askForSharedRoom(room, function, record->ordinal));
            record->sharedRoom = room;
        }
        recent = {function, moduleUnloads, *record->sharedRoom};
    }
    room = recent.room;
    return oroSuccess;
}

oroError_t checkSharedMemory(oroFunction_t function, unsigned dynamicBytes) {
    int room = 0;
    if (dynamicBytes == 0 || !function) return oroSuccess;
    ORO_TRY(getSharedRoom(room, function));
    if (int64_t{dynamicBytes} <= room) return oroSuccess;
    return fail(oroErrorInvalidValue, concat("the launch asks for ", dynamicBytes,
                                             " bytes of dynamic shared memory, and a block has room for ", room,
                                             " beside the kernel's static shared memory"));
}

int carveoutOf(oroFunction_t function) {
    const std::lock_guard<std::mutex> lock(functionRecords().mutex);
    const FunctionRecord* const record = functionRecords().byHandle.find(function);
    return record ? record->carveout : -1;
}

void noteCarveout(oroFunction_t function, int percent) {
    const std::lock_guard<std::mutex> lock(functionRecords().mutex);
    if (FunctionRecord* const record = functionRecords().byHandle.find(function)) record->carveout = percent;
}

} // namespace orochi::hip
