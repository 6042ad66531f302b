#include "hash.h"

#include "text.h"

#include <cstring>

namespace orochi {
namespace {

struct SipState {
    uint64_t a, b, c, d;

    static uint64_t rotate(uint64_t x, unsigned bits) { return x << bits | x >> (64 - bits); }

    void round() {
        a += b;
        c += d;
        b = rotate(b, 13) ^ a;
        d = rotate(d, 16) ^ c;
        a = rotate(a, 32) + d;
        c += b;
        b = rotate(b, 17) ^ c;
        d = rotate(d, 21) ^ a;
        c = rotate(c, 32);
    }

    void absorb(uint64_t word) {
        d ^= word;
        round();
        a ^= word;
    }

    uint64_t squeeze() {
        round();
        round();
        round();
        return a ^ b ^ c ^ d;
    }
};

} // namespace

// Words are read in the machine's order, which is little-endian wherever HIP or CUDA runs.
Digest digestOf(std::string_view bytes, const Digest& key) {
    SipState state = {key[0] ^ 0x736f6d6570736575U, key[1] ^ 0x646f72616e646f6dU ^ 0xeeU, key[0] ^ 0x6c7967656e657261U,
                      key[1] ^ 0x7465646279746573U};
    const size_t whole = bytes.size() / 8 * 8;
    uint64_t word = 0;
    for (size_t at = 0; at < whole; at += 8) {
        std::memcpy(&word, bytes.data() + at, 8);
        state.absorb(word);
    }
    word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), 8, whole);
    state.absorb(word | uint64_t{bytes.size()} << 56U);
    state.c ^= 0xeeU;
    const uint64_t first = state.squeeze();
    state.b ^= 0xddU;
    return {first, state.squeeze()};
}

std::string toText(const Digest& digest) { return hexadecimal(digest[0], 16) + hexadecimal(digest[1], 16); }

} // namespace orochi
