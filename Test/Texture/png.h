#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// An RGBA picture as a PNG file's bytes, with one uncompressed block for each row.
inline std::string encodePng(const std::vector<uint32_t>& pixels, uint32_t width) {
    const auto big = [](uint32_t n) { return std::string{char(n >> 24U), char(n >> 16U), char(n >> 8U), char(n)}; };
    const auto chunk = [&](const std::string& body) {
        uint32_t crc = ~0U;
        for (const char byte : body) {
            crc ^= static_cast<unsigned char>(byte);
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc & 1U) * 0xedb88320U;
        }
        return big(static_cast<uint32_t>(body.size() - 4)) + body + big(~crc);
    };
    const auto height = static_cast<uint32_t>(pixels.size() / width);
    const uint32_t size = width * 4 + 1;
    std::string data = "IDAT\x78\x01";
    uint32_t sum = 1, sumOfSums = 0;
    for (uint32_t y = 0; y < height; ++y) {
        const std::string row = '\0' + std::string(reinterpret_cast<const char*>(&pixels[size_t{y} * width]), size - 1);
        data += std::string{char(y + 1 == height), char(size), char(size >> 8U), char(~size), char(~size >> 8U)} + row;
        for (const char byte : row) {
            sum = (sum + static_cast<unsigned char>(byte)) % 65521;
            sumOfSums = (sumOfSums + sum) % 65521;
        }
    }
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR" + big(width) + big(height) + std::string{8, 6, 0, 0, 0}) +
           chunk(data + big(sumOfSums << 16U | sum)) + chunk("IEND");
}
