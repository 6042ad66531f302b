// Puts the reason for a skip into GoogleTest's JSON output, where GpuReport reads it.
#include <gtest/gtest.h>

namespace orochi::test {
namespace {

class SkipRecorder : public testing::EmptyTestEventListener {
    void OnTestEnd(const testing::TestInfo& test) override {
        for (int i = 0; i < test.result()->total_part_count(); ++i)
            if (const testing::TestPartResult& part = test.result()->GetTestPartResult(i); part.skipped())
                testing::Test::RecordProperty("skip_reason", part.message());
    }
};

[[maybe_unused]] const bool kRecordsSkips = [] {
    testing::UnitTest::GetInstance()->listeners().Append(new SkipRecorder);
    return true;
}();

} // namespace
} // namespace orochi::test
