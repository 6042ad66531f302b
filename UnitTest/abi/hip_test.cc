// Our HIP declarations, against what tools/hip_abi.py read from AMD's headers.
#include "../support/support.h"

#include <contrib/hipew/include/hipew_versions.h>

namespace orochi::test {
namespace {

constexpr long long kAbsent = -12345;

void checkFact(const std::string& expression, long long ours, long long in52, long long in57, long long in64) {
    if (contains(expression, "hipew5")) {
        EXPECT_EQ(ours, in57) << expression;
        EXPECT_TRUE(in52 == in57 || in52 == kAbsent) << expression;
    } else if (contains(
                   " hipJitOptionNumOptions hipGraphNodeTypeCount HIPRTC_JIT_NUM_OPTIONS HIPRTC_JIT_NUM_INPUT_TYPES ",
                   ' ' + expression + ' ')) {
        EXPECT_EQ(ours, in57) << expression << " is a count, which grew after 6.0";
    } else {
        EXPECT_EQ(ours, in64) << expression;
    }
}

TEST(HipAbi, LayoutsAndValuesAreAmds) {
#define HIP_FACT(expression, ...) checkFact(#expression, (long long)(expression), __VA_ARGS__);
#include "hip_facts.gen.h"
}

} // namespace
} // namespace orochi::test
