// Which of a file's images a device gets.
#include "runtime_test.h"

#include <Orochi/platform/elf.h>
#include <Toolchain/runtime/images.h>

namespace orochi::test {
namespace {

class RuntimeImages : public FakeMachine {
protected:
    /// The images that are offered when none loads.
    static std::vector<std::string> offered(const Images& images) {
        std::vector<std::string> seen;
        const std::string code = packCode(images);
        EXPECT_EQ(cudaSetDevice(0), cudaSuccess);
        runtime::loadBestImage(reinterpret_cast<const toolchain::CodeHeader*>(code.data()), [&](const void* image) {
            elf::Header header{};
            const bool isElf = startsWith(static_cast<const char*>(image), elf::kMagic);
            if (isElf) std::memcpy(&header, image, sizeof header);
            seen.push_back(isElf ? concat(header.abiVersion, ' ', hexadecimal(header.flags))
                                 : static_cast<const char*>(image));
            return oroErrorInvalidImage;
        });
        return seen;
    }

    static std::string genericImage() {
        elf::Header header{
            {0x7f, 'E', 'L', 'F'}, 2, 1, 1, 64, 4, {}, 3, elf::kAmdGpu, 1, 0, 0, 0, 0x01000054, 0, 0, 0, 0, 0, 0};
        return {reinterpret_cast<const char*>(&header), sizeof header};
    }
};

TEST_F(RuntimeImages, TheClosestCubinComesFirstAndPtxLast) {
    installCuda();
    EXPECT_EQ(offered({{"compute_75", "a"}, {"sm_80", "b"}, {"sm_86", "c"}, {"sm_89", "d"}, {"gfx90a", "e"}}),
              (Texts{"c", "b", "a"}));
}

TEST_F(RuntimeImages, GenericCodeNamesTheProcessorFirst) {
    installHip();
    setVariable("FAKE_HIP_ARCH", "gfx1151");
    const Images images = {
        {"gfx11-generic", genericImage()}, {"gfx12-generic", "a"}, {"gfx1151", "b"}, {"gfx1100", "c"}};
    EXPECT_EQ(offered(images), (Texts{"b", concat("3 ", hexadecimal(0x4a)), concat("4 ", hexadecimal(0x01000054))}));
}

TEST_F(RuntimeImages, ALaterProcessorGetsGenericCodeUnchanged) {
    installHip();
    setVariable("FAKE_HIP_ARCH", "gfx1199");
    EXPECT_EQ(offered({{"gfx11-generic", genericImage()}}), Texts{concat("4 ", hexadecimal(0x01000054))});
}

TEST_F(RuntimeImages, Gfx90aIsNotOfTheGfx9Family) {
    installHip();
    EXPECT_EQ(offered({{"gfx9-generic", "a"}, {"gfx9-4-generic", "b"}, {"gfx90a:xnack+", "c"}}), Texts{});
}

TEST_F(RuntimeImages, DamagedCodeIsRefused) {
    installCuda();
    const std::string code = packCode({{"sm_80", "trial"}});
    CUmodule module = nullptr;
    EXPECT_EQ(cuModuleLoad(&module, m_root.write("cut", code.substr(0, code.size() - 9)).c_str()),
              CUDA_ERROR_INVALID_IMAGE);
    for (const size_t offset : {offsetof(toolchain::CodeHeader, version), offsetof(toolchain::CodeHeader, imageCount),
                                sizeof(toolchain::CodeHeader) + offsetof(toolchain::ImageEntry, size)}) {
        std::string damaged = code;
        damaged[offset + 2] = 1;
        EXPECT_EQ(cuModuleLoadData(&module, damaged.data()), CUDA_ERROR_INVALID_IMAGE) << offset;
    }
    ASSERT_OK(cuModuleLoad(&module, m_root.write("whole", code).c_str()));
}

} // namespace
} // namespace orochi::test
