#include "code_size.h"

#include "../abi/host_device.h"
#include "../platform/elf.h"

#include <algorithm>

namespace orochi {

// Each entry has an offset, a size and a name.
static uint64_t offloadBundleSize(const Bytes& code) {
    uint64_t end = 32;
    for (uint64_t left = code.at<uint64_t>(24), at = 32; left != 0 && end <= code.size(); --left) {
        end = (std::max)(end, endOfPart(code.at<uint64_t>(at), code.at<uint64_t>(at + 8)));
        at = endOfPart(at + 24, code.at<uint64_t>(at + 16));
        end = (std::max)(end, at);
    }
    return end;
}

uint64_t declaredCodeSize(const Bytes& code) {
    constexpr uint64_t kCompressedHeaderSize = 24;
    if (code.startsWith(elf::kMagic)) return elf::File(code).declaredSize();
    if (code.startsWith("\x50\xED\x55\xBA")) return endOfPart(16, code.at<uint64_t>(8)); // a fatbin
    if (code.startsWith(host::kImageMagic))
        return endOfPart(sizeof(host::ImageHeader), code.at<host::ImageHeader>(0).librarySize);
    if (code.startsWith("__CLANG_OFFLOAD_BUNDLE__")) return offloadBundleSize(code);
    if (!code.startsWith("CCOB")) return 0;
    const auto version = code.at<uint16_t>(4); // the first does not tell its size
    return (std::max)(kCompressedHeaderSize, version < 2    ? 0
                                             : version == 2 ? code.at<uint32_t>(8)
                                                            : code.at<uint64_t>(8));
}

} // namespace orochi
