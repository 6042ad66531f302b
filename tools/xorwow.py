"""The polynomials with which XORWOW skips ahead. A polynomial over GF(2) is an integer with a bit for each term."""

from output import BANNER, lines

DEGREE, WORD = 160, 0xFFFFFFFF
SUBSEQUENCE_BITS = 67


def low_bits(count: int) -> list[int]:
    """The lowest bit of each number that the generator's linear part gives."""
    state, bits = [1, 2, 3, 4, 5], []
    for _ in range(count):
        oldest = state[0] ^ state[0] >> 2
        state = [*state[1:], (state[4] ^ state[4] << 4 ^ oldest ^ oldest << 1) & WORD]
        bits.append(state[4] & 1)
    return bits


def characteristic() -> int:
    """By the algorithm of Berlekamp and Massey, which gives it with its terms reversed."""
    current, before, length, gap, window = 1, 1, 0, 1, 0
    for place, bit in enumerate(low_bits(2 * DEGREE)):
        window = window << 1 | bit
        if (current & window).bit_count() % 2:
            mended = current ^ before << gap
            if 2 * length <= place:
                before, length, gap = current, place + 1 - length, 0
            current = mended
        gap += 1
    return int(f"{current:0{DEGREE + 1}b}"[::-1], 2)


def product(a: int, b: int, modulus: int) -> int:
    result = 0
    for bit in f"{b:b}":
        result = result << 1 ^ (a if bit == "1" else 0)
        result ^= modulus if result >> DEGREE else 0
    return result


def jumps() -> str:
    modulus, squares = characteristic(), [2]
    while len(squares) < SUBSEQUENCE_BITS + 64:
        squares.append(product(squares[-1], squares[-1], modulus))
    rows = []
    for bit in (*range(0, 64, 2), *range(SUBSEQUENCE_BITS, SUBSEQUENCE_BITS + 64, 2)):
        once, twice = squares[bit : bit + 2]
        for terms in (once, twice, product(once, twice, modulus)):
            rows.append("        " + " ".join(f"{terms >> shift & WORD:#x}," for shift in range(0, DEGREE, 32)))
    return (
        BANNER.replace("tools/spec/", "tools/xorwow.py")
        + "#pragma once\n\nnamespace __oro::random {\n\n"
        + "/// A word of x to the power of digit * 4^place steps or subsequences, modulo the generator's polynomial.\n"
        + "__ORO_ANYWHERE unsigned xorwowJump(bool isInSubsequences, unsigned place, unsigned digit, unsigned word) {\n"
        + f"    static constexpr unsigned kWords[] = {{\n{lines(rows)}    }};\n"
        + "    return kWords[((isInSubsequences * 32 + place) * 3 + digit - 1) * 5 + word];\n"
        + "}\n\n} // namespace __oro::random\n"
    )
