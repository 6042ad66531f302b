// The sample renderer, as a user runs it.
#include "../support/support.h"

#include <png.h>

#include <future>
#include <thread>

namespace orochi::test {
namespace {

using Pixels = std::vector<unsigned char>;

/// Empty if the file is not a whole picture.
Pixels readPicture(const std::string& path) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(&image, path.c_str()) == 0) return {};
    image.format = PNG_FORMAT_RGB;
    Pixels pixels(size_t{3} * image.width * image.height);
    return png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0 ? pixels : Pixels();
}

class Renderer : public testing::Test {
protected:
    void SetUp() override {
        if (Oro::Device::all().empty()) GTEST_SKIP() << "there is no GPU";
        std::filesystem::copy(sourceFile("Test/Renderer/kernels"), platform::toPath(m_folder.path()));
    }

    Pixels render(const char* frames) const {
        std::filesystem::remove(platform::toPath(m_picture));
        const platform::ProcessResult run = runTool("Renderer", {m_picture, frames, "0", m_kernels});
        EXPECT_TRUE(run.succeeded()) << run.output;
        return readPicture(m_picture);
    }

    TemporaryFolder m_folder;
    const std::string m_picture = m_folder / "out.png", m_kernels = m_folder / "renderer.cu";
};

// Rounding moves a few rays across an edge, and changes the rest by a level at most.
void expectAlike(const Pixels& actual, const Pixels& expected) {
    ASSERT_EQ(actual.size(), size_t{3} * 800 * 450);
    ASSERT_EQ(actual.size(), expected.size());
    size_t different = 0;
    for (size_t i = 0; i < actual.size(); ++i) different += std::abs(actual[i] - expected[i]) > 1 ? 1 : 0;
    EXPECT_LT(different, actual.size() / 1000);
    testing::Test::RecordProperty("DifferentValues", static_cast<int>(different));
}

TEST_F(Renderer, GivesThePictureThatAnH100Gave) {
    expectAlike(render("2"), readPicture(sourceFile("docs/renderer.png")));
}

TEST_F(Renderer, GivesTheHostDevicesPicture) {
    const Pixels own = render("1");
    setVariable("ORO_BACKEND", "host");
    expectAlike(own, render("1"));
}

TEST_F(Renderer, ReloadsAnEditedKernelAndSurvivesABrokenOne) {
    std::string source = platform::readFile(m_kernels, size_t{1} << 20U).value_or("");
    auto running = std::async(std::launch::async, [&] {
        return runTool("Renderer", {m_picture, "1", "1", m_kernels});
    });
    while (readPicture(m_picture).empty() &&
           running.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    }
    m_folder.write("renderer.cu", "#error half an edit");
    std::this_thread::sleep_for(std::chrono::seconds(2));
    const std::string exposure = "kExposure = 1";
    m_folder.write("renderer.cu", source.replace(source.find(exposure), exposure.size(), "kExposure = 0"));
    const platform::ProcessResult run = running.get();
    ASSERT_TRUE(run.succeeded()) << run.output;
    EXPECT_TEXT(run.output, "half an edit");
    EXPECT_TRUE(readPicture(m_picture) == Pixels(size_t{3} * 800 * 450, 0));
}

} // namespace
} // namespace orochi::test
