// The container for compiled code, used by bundles and by cache entries. docs/internals/formats.md has the format.
#pragma once

#include "../image.h"
#include "../target.h"

namespace orochi::compile {

constexpr size_t kMaxBundleBytes = size_t{2} << 30U;

struct Bundle {
    std::string note;
    std::vector<Image> images;
};

bool isBundle(std::string_view bytes);
std::string writeBundle(const Bundle& bundle);
oroError_t readBundle(Bundle& bundle, std::string_view bytes);

/// The image that suits a device best, from a bundle or from a vendor's own kind of file.
oroError_t chooseImage(Image& image, std::string_view bytes, const char* program, const Target& device);

} // namespace orochi::compile
