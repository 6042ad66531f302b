// Reading sources and bundles.
#include "../support/fakes.h"

#include <Orochi/OrochiUtils.h>
#include <Orochi/compile/encoding.h>
#include <Orochi/compile/sources/scanner.h>
#include <Orochi/compile/store/bundle.h>
#include <Orochi/platform/hash.h>
#include <ParallelPrimitives/common/algorithms.h>
#include <ParallelPrimitives/stored/revisions.h>

#include <set>

namespace orochi::compile {
namespace {

using test::lastMessage;

std::string includesOf(const std::string& text) {
    std::string names;
    for (const Directive& directive : scanSource(text).directives)
        if (directive.kind == Directive::Kind::Include) names += readHeaderName(directive.tokens).name + ' ';
    return names;
}

std::string decoded(const std::string& bytes) {
    std::string text;
    return decodeSource(text, bytes, "saved.h") == oroSuccess ? text : lastMessage();
}

TEST(Scanner, FindsWhatThePreprocessorWould) {
    EXPECT_EQ(includesOf("#include <a>\n  # /* c\n */ include\t\"b//c\" // x\n%:include<d>\n#inc\\\nlude \"e\\\nf\""),
              "a b//c d ef ");
    EXPECT_EQ(
        includesOf("/* #include <a>\n#include <b> */ // \\\n#include <c>\nx #include <d>\nR\"x(\n#include <e>\n)x\""),
        "");
    EXPECT_EQ(includesOf("char q = '\"'; int n = 1'000; s = \"/*\";\n#error don't\n#include <a>\n/**/#include <b>"),
              "a b ");
}

TEST(Encoding, AMarkGivesTheEncodingAndOtherBytesPass) {
    using namespace std::string_literals;
    for (const std::string& saved : {"a\xC3\xA9\n"s,
                                     "\xEF\xBB\xBF"
                                     "a\xC3\xA9\r\n"s,
                                     "a\xC3\xA9\r"s, "a\xC3\xA9\r\n\x1A"s,
                                     "\xFF\xFE"
                                     "a\0\xE9\0\r\0\n\0"s,
                                     "\xFE\xFF\0a\0\xE9\0\n"s})
        EXPECT_EQ(decoded(saved), "a\xC3\xA9\n");
    EXPECT_EQ(decoded("\xFF\xFE\x3D\xD8\x00\xDE"s), "\xF0\x9F\x98\x80");
    EXPECT_EQ(decoded("caf\xE9"), "caf\xE9");
    EXPECT_TEXT(decoded("a\0b\0"s), "saved.h is not text");
}

TEST(Hash, IsSipHash13) {
    // From OpenSSL: openssl mac -macopt hexkey:<zeros> -macopt c-rounds:1 -macopt d-rounds:3 SIPHASH
    EXPECT_EQ(toText(digestOf("Orochi hashes text")), "80867a8e3b3ea25ddc17ef9aa5639776");
}

Bundle bundleOf(const std::string& targets) {
    Bundle bundle;
    for (const std::string& target : split(targets, " "))
        bundle.images.push_back({"p", target, "code for " + target, "", {{"k<1>", "_Z1k"}}});
    return bundle;
}

std::string choice(const std::string& bytes, const char* device, const char* program = nullptr) {
    Target target;
    Image image;
    return parseTarget(target, device) == oroSuccess && chooseImage(image, bytes, program, target) == oroSuccess
               ? image.target
               : lastMessage();
}

TEST(Bundles, TheBestImageIsChosen) {
    const std::string bytes =
        writeBundle(bundleOf("future_1 compute_70 sm_80 sm_86 compute_90 sm_90a gfx90a gfx90a:xnack+ gfx1100 host64"));
    const std::pair<const char*, const char*> choices[] = {{"sm_80", "sm_80"},
                                                           {"sm_89", "sm_86"},
                                                           {"sm_75", "compute_70"},
                                                           {"sm_90", "sm_90a"},
                                                           {"sm_120", "compute_90"},
                                                           {"gfx90a:sramecc+:xnack-", "gfx90a"},
                                                           {"gfx90a:sramecc+:xnack+", "gfx90a:xnack+"},
                                                           {"host64", "host64"}};
    for (const auto& [device, expected] : choices) EXPECT_EQ(choice(bytes, device), expected);
    for (const char* device : {"sm_61", "gfx1101", "host32"})
        EXPECT_TEXT(choice(bytes, device), "device; it has future_1, compute_70, sm_80");
    EXPECT_TEXT(choice(bytes, "sm_80", "other"), "name one of the bundle's programs: p");
}

TEST(Bundles, GiveTheCheckingModeItsOwnImage) {
    for (const char* targets : {"host32 host32:check+", "host32:check+ host32"})
        for (const char* device : {"host32", "host32:check+"})
            EXPECT_EQ(choice(writeBundle(bundleOf(targets)), device), device);
}

TEST(Bundles, AnyDamageIsRefused) {
    const std::string whole = writeBundle(bundleOf("sm_80 gfx90a"));
    Bundle read;
    for (size_t i = 0; i < whole.size(); ++i) {
        std::string flipped = whole;
        flipped[i] ^= 1;
        EXPECT_EQ(readBundle(read, flipped), oroErrorInvalidImage) << i;
        EXPECT_EQ(readBundle(read, whole.substr(0, i)), oroErrorInvalidImage) << i;
    }
    EXPECT_TEXT(choice(std::string(whole).replace(whole.find("code"), 1, "X"), "sm_80"),
                "checksum is wrong; it was built for sm_80, gfx90a");
    EXPECT_TEXT(choice(std::string(whole).replace(8, 1, "\2"), "sm_80"), "has format 2");
    EXPECT_TEXT(choice("\177ELF cut short", "sm_80"), "cut short");
    EXPECT_TEXT(choice("a shopping list", "sm_80"), "this is not a bundle, a cubin");
}

// Every later release must read these bytes.
TEST(Bundles, FormatOneStaysReadable) {
    const std::string digits = "4f524f42554e444c01000000000000007c0000000000000001000000000000006e01000000000000"
                               "000100000000000000700500000000000000736d5f38300100000000000000630100000000000000"
                               "6c010000000000000001000000000000006b02000000000000005f6b0f8ad039b76b7210b011d996"
                               "2dd11e81";
    std::string bytes;
    for (size_t i = 0; i < digits.size(); i += 2)
        bytes += static_cast<char>(std::stoi(digits.substr(i, 2), nullptr, 16));
    Bundle read;
    ASSERT_ORO(readBundle(read, bytes));
    const Image& image = read.images.at(0);
    EXPECT_EQ(concat(read.note, image.program, image.target, image.code, image.log, image.loweredNames.at("k")),
              "npsm_80cl_k");
}

TEST(Bundles, APrimitivesNameStatesItsShape) {
    for (const primitives::Variant& variant : primitives::builtInVariants("compute_80")) {
        const auto stored = primitives::StoredVariant::parse(variant.name()).value_or(primitives::StoredVariant());
        primitives::Variant restored = variant;
        restored.shape = stored.shape;
        restored.sharedBytes = stored.sharedBytes;
        EXPECT_EQ(restored.name(), variant.name());
        EXPECT_EQ(stored.label, variant.label());
    }
    for (const char* name : {"", "-r3", "render", "scan-0x0.0.0.0.0-r3", "scan-256x16-r3"})
        EXPECT_FALSE(primitives::StoredVariant::parse(name)) << name;
}

// The digest is of the names and shared memory of all programs that revision 2 wrote.
TEST(Bundles, EveryPrimitiveOfRevisionTwoIsStillAskedFor) {
    const std::string folder = concat(platform::folderOf(test::corpusFile("")), "/../primitives/revision2/");
    std::set<std::string> labels;
    for (const primitives::Variant& variant : primitives::builtInVariants("gfx1100")) labels.insert(variant.label());
    std::string list;
    for (const std::string& name : split(platform::readFile(folder + "names.txt", 1U << 20U).value_or(""), "\r\n")) {
        const auto stored = primitives::StoredVariant::parse(name).value_or(primitives::StoredVariant());
        EXPECT_EQ(labels.count(stored.label), 1U) << name;
        list += concat(name, ' ', primitives::revision2::sharedBytesOf(stored), '\n');
    }
    EXPECT_EQ(toText(digestOf(list)), "9dc302c4bb4ebccb2f8add2776c02cc4");
}

using Orocc = test::FakeMachine;

TEST_F(Orocc, BuildsListsAndEmbedsWithoutAGpu) {
    test::setVariable("ORO_NVRTC_LIBRARY", test::builtLibrary("FakeNvrtc"));
    test::setVariable("ORO_HIPRTC_LIBRARY", test::builtLibrary("FakeHiprtc"));
    const std::string source = m_root.write("my kernels.cu", "kernel");
    const std::string bundle = m_root / "out.orob";
    EXPECT_TEXT(test::runTool("orocc", {source, "--arch", "sm_86,gfx90a", "--name", "k<1>", "-o", bundle}).output,
                "[2/2]");
    const std::string list = test::runTool("orocc", {"--list", bundle}).output;
    for (const char* part : {"my kernels", "sm_86", "gfx90a", "k<1>"}) EXPECT_TEXT(list, part);
    ASSERT_TRUE(test::runTool("orocc", {source, "--arch=sm_86", "-o", m_root / "2-out.h"}).succeeded());
    EXPECT_TEXT(*platform::readFile(m_root / "2-out.h", 1U << 20U), "const unsigned char bundle_2_out[]");

    const std::optional<std::string> before = platform::readFile(bundle, 1U << 20U);
    EXPECT_EQ(test::runTool("orocc", {m_root.write("bad.cu", "#error"), "--arch", "sm_86", "-o", bundle}).code, 1);
    EXPECT_TEXT(test::runTool("orocc", {source, "--arch", "sm_86,ampere", "-o", bundle}).output,
                "\"ampere\" is not a target");
    EXPECT_TEXT(test::runTool("orocc", {source, "--arch", "sm_86", "-o", source}).output, "would overwrite");
    EXPECT_TEXT(test::runTool("orocc", {source, "--primitives", "u32,half", "--arch", "sm_86", "-o", bundle}).output,
                "no primitive has \"half\" in its name");
    EXPECT_TEXT(test::runTool("orocc", {"--list"}).output, "--list takes one bundle");
    EXPECT_EQ(platform::readFile(bundle, 1U << 20U), before);

    platform::setVariable("ORO_NVRTC_LIBRARY", nullptr);
    test::setVariable("ORO_CUDA_LIBRARY", test::builtLibrary("FakeCuda"));
    ASSERT_ORO(oroInitialize(ORO_API_CUDA, 0));
    EXPECT_TRUE(Oro::Program::loadFile(platform::toPath(bundle)).kernel("kernel").handle())
        << "with a driver and no compiler";
}

TEST_F(Orocc, UsesTheCompilerInsideAHipRuntime) {
    test::setVariable("ORO_HIP_LIBRARY", test::builtLibrary("FakeHipWithRtc"));
    const platform::ProcessResult made =
        test::runTool("orocc", {m_root.write("k.cu", "kernel"), "--arch", "gfx900", "-o", m_root / "k.orob"});
    EXPECT_TRUE(made.succeeded()) << made.output;
}

TEST(Precompiled, RawDataIsCopiedAndZstdDataIsUnpacked) {
    const unsigned char packed[] = {0x28, 0xb5, 0x2f, 0xfd, 0x20, 0x02, 0x11, 0, 0, 'o', 'k'};
    std::vector<unsigned char> out;
    OrochiUtils::HandlePrecompiled(out, packed, 3, std::nullopt);
    EXPECT_EQ(out.size(), 3U);
    EXPECT_TEXT(test::thrownBy([&] { OrochiUtils::HandlePrecompiled(out, packed, 5, 2); }), "HandlePrecompiled");
#ifdef ORO_LINK_ZSTD
    OrochiUtils::HandlePrecompiled(out, packed, sizeof packed, 2);
    EXPECT_EQ(std::string(out.begin(), out.end()), "ok");
#endif
}

} // namespace
} // namespace orochi::compile
