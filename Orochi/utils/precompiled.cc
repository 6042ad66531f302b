#include "../OrochiUtils.h"

#include <stdexcept>

#ifdef ORO_LINK_ZSTD
#if __has_include(<zstd.h>)
#include <zstd.h>
#else
#include <contrib/zstd/lib/zstd.h> // where projects that use AMD's Orochi keep it
#endif
#endif

void OrochiUtils::HandlePrecompiled(std::vector<unsigned char>& out, const RawBuffer& buffer) {
    if (!buffer.data && buffer.size != 0) throw std::runtime_error("HandlePrecompiled: the data is null");
    out.assign(buffer.data, buffer.data + buffer.size);
}

void OrochiUtils::HandlePrecompiled([[maybe_unused]] std::vector<unsigned char>& out, const CompressedBuffer& buffer) {
    if (!buffer.data) throw std::runtime_error("HandlePrecompiled: the data is null");
#ifdef ORO_LINK_ZSTD
    std::vector<unsigned char> bytes(buffer.uncompressedSize);
    const size_t size = ZSTD_decompress(bytes.data(), bytes.size(), buffer.data, buffer.size);
    if (ZSTD_isError(size) != 0)
        throw std::runtime_error(std::string("HandlePrecompiled: zstd: ") + ZSTD_getErrorName(size));
    if (size != bytes.size())
        throw std::runtime_error("HandlePrecompiled: the data holds " + std::to_string(size) + " bytes, not " +
                                 std::to_string(bytes.size()));
    out = std::move(bytes);
#else
    throw std::runtime_error("HandlePrecompiled: compressed data needs a build of Orochi with ORO_LINK_ZSTD");
#endif
}

void OrochiUtils::HandlePrecompiled(std::vector<unsigned char>& out, const unsigned char* data, size_t size,
                                    std::optional<size_t> uncompressedSize) {
    if (uncompressedSize)
        HandlePrecompiled(out, CompressedBuffer{data, size, *uncompressedSize});
    else
        HandlePrecompiled(out, RawBuffer{data, size});
}
