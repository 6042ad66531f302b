// A user object ends with its last reference, whether the program, a graph or a launch held that.
#include "../core/graph.h"

#include <algorithm>
#include <atomic>
#include <climits>

using namespace orochi;
using namespace orochi::host;

struct hipUserObject : std::enable_shared_from_this<hipUserObject> {
    hipHostFn_t destroy = nullptr;
    void* data = nullptr;
    std::atomic<uint64_t> programsReferences{0};

    ~hipUserObject() { destroy(data); }
};

namespace {

// Those to which the program has a reference.
Handles<hipUserObject>& userObjects() {
    static auto* const all = new Handles<hipUserObject>("user object");
    return *all;
}

hipError_t checkCount(unsigned count) {
    if (count != 0 && count <= INT_MAX) return hipSuccess;
    return failWith(hipErrorInvalidValue, concat("the count of references is ", count));
}

} // namespace

hipError_t hipUserObjectCreate(hipUserObject_t* object, void* data, hipHostFn_t destroy, unsigned count,
                               unsigned flags) {
    ORO_TRY(checkCount(count));
    if (flags != hipUserObjectNoDestructorSync)
        return failWith(hipErrorInvalidValue, "a user object needs the flag NoDestructorSync");
    const auto made = std::make_shared<hipUserObject>();
    made->destroy = destroy;
    made->data = data;
    made->programsReferences = count;
    *object = userObjects().add(made);
    return hipSuccess;
}

hipError_t hipUserObjectRetain(hipUserObject_t handle, unsigned count) {
    std::shared_ptr<hipUserObject> object;
    ORO_TRY(userObjects().get(object, handle));
    ORO_TRY(checkCount(count));
    object->programsReferences += count;
    return hipSuccess;
}

hipError_t hipUserObjectRelease(hipUserObject_t handle, unsigned count) {
    std::shared_ptr<hipUserObject> object;
    ORO_TRY(userObjects().get(object, handle));
    ORO_TRY(checkCount(count));
    if (count > object->programsReferences)
        return failWith(hipErrorInvalidValue, concat("the program holds fewer than ", count, " references"));
    return (object->programsReferences -= count) == 0 ? userObjects().remove(handle) : hipSuccess;
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t handle, unsigned count, unsigned flags) {
    std::shared_ptr<hipUserObject> object;
    ORO_TRY(checkGraph(graph));
    ORO_TRY(userObjects().get(object, handle));
    ORO_TRY(flags == hipGraphUserObjectMove ? hipUserObjectRelease(handle, count) : checkCount(count));
    graph->userObjects.insert(graph->userObjects.end(), count, object);
    return hipSuccess;
}

hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t handle, unsigned count) {
    ORO_TRY(checkGraph(graph));
    ORO_TRY(checkCount(count));
    auto& held = graph->userObjects;
    const auto first = std::partition(held.begin(), held.end(), [&](const auto& o) { return o.get() != handle; });
    if (held.end() - first < count)
        return failWith(hipErrorInvalidValue, concat("the graph holds fewer than ", count, " references"));
    held.resize(held.size() - count);
    return hipSuccess;
}
