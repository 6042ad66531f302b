// Bundles of kernels as each release's orocc wrote them. Their sources are beside them.
#include "device.h"

namespace orochi::test {
namespace {

class StoredKernels : public OnDevice {
protected:
    void SetUp() override {
        OnDevice::SetUp();
        if (IsSkipped()) return;
        const std::string target = Oro::Device::fromHandle(m_device).target();
        if (!isAmong(target.substr(0, target.find(':')), " gfx90a gfx942 gfx1030 gfx1100 gfx1201 host32 host64 sm_90 "))
            GTEST_SKIP() << "these bundles have no code for this GPU";
    }

    Oro::Program writtenBy(const char* release) const {
        const char* const file = isHost() || isCuda() ? "/kernels.orob" : "/amd.orob";
        return Oro::Program::loadFile(platform::toPath(sourceFile(concat("UnitTest/released/", release, file))));
    }

    static void runHalveAndAllocate(const Oro::Program& program) {
        const Oro::Buffer<float> values(std::vector<float>(1000, 3));
        const Oro::Buffer<uint32_t> starts(128);
        program.kernel("halve").forEach(1000, nullptr, values, 1000);
        program.kernel("allocate")(1, 128, nullptr, starts);
        EXPECT_EQ(values.download(), std::vector<float>(1000, 1.5F));
        EXPECT_EQ(starts.download()[127], 381U);
        EXPECT_TEXT(thrownBy([&] { program.kernel("halve")(1, 1, nullptr, values, 1.0F); }), "argument");
    }
};

TEST_P(StoredKernels, OfTheFirstReleaseStillRun) {
    const Oro::Program program = writtenBy("0.1");
    const Oro::Buffer<float> values(std::vector<float>{1, 2});
    const Oro::Buffer<int> out(64);
    const unsigned offset = 100;
    ASSERT_ORO(oroMemcpyToSymbol(program.global<int>("offset"), &offset, sizeof offset));
    program.kernel("scale<float>")(1, 2, nullptr, values, 3.0F);
    program.kernel("reverse")(1, 64, nullptr, out);
    EXPECT_EQ(values.download(), (std::vector<float>{3, 6}));
    EXPECT_EQ(out.download()[0], 162);
}

TEST_P(StoredKernels, OfTheSecondReleaseStillRun) { runHalveAndAllocate(writtenBy("0.2")); }
TEST_P(StoredKernels, OfTheThirdReleaseStillRun) { runHalveAndAllocate(writtenBy("0.3")); }

DEVICE_SUITE(StoredKernels);

} // namespace
} // namespace orochi::test
