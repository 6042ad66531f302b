// libFuzzer's entry point for the include scanner, and for the readers of bundles, cache entries and code objects.
#include <Orochi/compile/bundle.h>
#include <Orochi/compile/encoding.h>
#include <Orochi/compile/scanner.h>
#include <Orochi/platform/hash.h>

#include <cstdlib>

using namespace orochi::compile;

static void require(bool holds) {
    if (!holds) std::abort();
}

static void fuzzSource(std::string_view bytes) {
    const std::string text = decodeSource(bytes).value_or("");
    require(text.find('\r') == std::string::npos);
    size_t end = 0;
    for (const Include& include : scanIncludes(text).includes) {
        require(include.begin >= end && include.end > include.begin && include.end <= text.size());
        require(text[include.end - 1] == (include.isQuoted ? '"' : '>'));
        end = include.end;
    }
}

// With a true header and checksum around them, the bytes reach the fields.
static std::string sealed(std::string_view body) {
    std::string bytes = "OROBUNDL";
    const auto append = [&](uint64_t number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); };
    append(1);
    append(body.size() + 40);
    bytes += body;
    for (const uint64_t word : orochi::digestOf(bytes)) append(word);
    return bytes;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    fuzzSource(bytes);
    for (const std::string& file : {std::string(bytes), sealed(bytes)}) {
        Image image;
        chooseImage(image, file, nullptr, {Target::Kind::Cubin, "sm_90"});
        if (Bundle bundle, again; readBundle(bundle, file) == oroSuccess)
            require(readBundle(again, writeBundle(bundle)) == oroSuccess &&
                    again.images.size() == bundle.images.size());
    }
    return 0;
}
