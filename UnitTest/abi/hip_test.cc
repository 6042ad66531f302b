// Our HIP declarations, against what tools/hip_abi.py read from AMD's headers of 5.2, 5.7, 6.4 and 7.2.
#include "../support/support.h"
#include "call_shape.h"

#include <Orochi/abi/hip_versions.h>

namespace orochi::test {
namespace {

constexpr long long kAbsent = -12345;

struct Values {
    long long in52, in57, in64, in72;
};

bool mentions(const std::string& expression, const char* names) {
    const std::vector<std::string> list = split(names, " ");
    return std::any_of(list.begin(), list.end(), [&](const std::string& name) { return contains(expression, name); });
}

// The last of an enumeration, which grows.
constexpr const char* kCounts = "hipJitOptionNumOptions hipGraphNodeTypeCount HIPRTC_JIT_NUM_OPTIONS "
                                "HIPRTC_JIT_NUM_INPUT_TYPES hipLimitRange";
// The backend translates or refuses these, or HIP reads only the members before the difference.
constexpr const char* kAdaptedForHip5 =
    "hipDeviceProp_t hipMemoryType HIP_MEMCPY3D hipExternalSemaphoreSignalParams "
    "hipExternalSemaphoreWaitParams sizeof(hipExternal hipIpcMemLazyEnablePeerAccess";
constexpr const char* kRefusedOnHip52 = "hipGraphNodeType hipMemAllocationProp hipDeviceLmemResizeToMax";

void checkFact(const std::string& expression, long long ours, const Values& amd) {
    SCOPED_TRACE(expression);
    const auto agrees = [ours](long long theirs) { return theirs == ours || theirs == kAbsent; };
    if (contains(expression, "hipew5")) {
        EXPECT_TRUE(ours == amd.in57 && agrees(amd.in52));
    } else if (contains(expression, "hipew7")) {
        EXPECT_TRUE(ours == amd.in72 || !startsWith(expression, "sizeof"));
    } else if (mentions(expression, kCounts)) {
        EXPECT_EQ(ours, amd.in57);
    } else {
        const bool isPadding = expression == "offsetof(hipMemPoolProps, reserved)";
        EXPECT_EQ(ours, amd.in64);
        EXPECT_TRUE(agrees(amd.in57) || mentions(expression, kAdaptedForHip5) || isPadding) << amd.in57;
        EXPECT_TRUE(agrees(amd.in52) || amd.in52 == amd.in57 || mentions(expression, kRefusedOnHip52) ||
                    mentions(expression, kAdaptedForHip5))
            << amd.in52;
        // HIP 7 is never given the first, and gets the second in its own size.
        if (!mentions(expression, "HIP_MEMSET_NODE_PARAMS sizeof(hipKernelNodeAttrValue)")) {
            EXPECT_EQ(ours, amd.in72);
        }
    }
}

void checkPrototype(const std::string& name, long long ours, const Values& amd) {
    // Only hipew.h offers this one, whose prototype HIP 7 corrected.
    const bool hasChanged = name == "hipDeviceGetTexture1DLinearMaxWidth";
    EXPECT_EQ(ours, amd.in64) << name;
    for (const long long theirs : {amd.in52, amd.in57, hasChanged ? ours : amd.in72})
        EXPECT_TRUE(theirs == ours || theirs == kAbsent) << name;
}

TEST(HipAbi, LayoutsValuesAndPrototypesAreAmds) {
    size_t prototypes = 0;
#define HIP_FACT(expression, ...) checkFact(#expression, (long long)(expression), {__VA_ARGS__});
#define HIP_PROTOTYPE(name, ...) checkPrototype(#name, callShape(name), {__VA_ARGS__}), ++prototypes;
#include "hip_facts.gen.h"
    EXPECT_EQ(prototypes * sizeof(void*), sizeof hipewRuntime + sizeof hipewCompiler) << "run tools/hip_abi.py";
}

} // namespace
} // namespace orochi::test
