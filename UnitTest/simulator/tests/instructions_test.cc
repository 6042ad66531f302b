// Single instructions with their modifiers and modes. The values follow from AMD's ISA documents.
#include "simulated.h"

#include <array>

namespace orochi::test {
namespace {

struct Case {
    const char* targets; ///< a prefix of each target's number, or empty for all
    const char* text;    ///< %0 is the result, which starts as 0xaaaabbbb, and %1 to %3 are the sources
    std::array<uint32_t, 3> sources;
    uint32_t expected;
    unsigned mode = 0xf0; ///< rounding in the low four bits, and subnormals above them
};

constexpr uint32_t kOne = 0x3f800000, kTwo = 0x40000000, kMinusOne = 0xbf800000, kTiny = 0x33000000; // 2^-25
constexpr uint32_t kQuietNan = 0x7fc00000, kSignallingNan = 0x7f800001;

const Case kModes[] = {
    {"", "v_add_f32 %0, %1, %2", {kOne, kTiny}, kOne},
    {"", "v_add_f32 %0, %1, %2", {kOne, kTiny}, kOne + 1, 0xf1},
    {"", "v_sub_f32 %0, %1, %2", {kMinusOne, kTiny}, kMinusOne + 1, 0xf2},
    {"", "v_sub_f32 %0, %1, %2", {kOne, kTiny}, kOne - 1, 0xf3},
    {"", "v_add_f32 %0, %1, %2", {kOne, kTiny}, kOne, 0xf4}, // that is the rounding of halves and doubles
    {"", "v_cvt_f32_u32 %0, %1", {0x1000001}, 0x4b800001, 0xf1},
    {"", "v_cvt_f32_u32 %0, %1", {0}, 0, 0xf2},
    {"", "v_pk_add_f16 %0, %1, %2", {0xbc003c00, 0x80010001}, 0xbc003c01, 0xf4},
    {"", "v_pk_add_f16 %0, %1, %2", {0xbc003c00, 0x80010001}, 0xbc013c00, 0xf8},
    {"", "v_pk_mul_f16 %0, %1, %2", {0xfbff7bff, 0x40004000}, 0xfbff7bff, 0xfc}, // an overflow stops at the greatest
    {"", "v_pk_mul_f16 %0, %1, %2", {0xfbff7bff, 0x40004000}, 0xfbff7c00, 0xf4},
    {"", "v_pk_fma_f16 %0, %1, %2, %3", {0x3c013c01, 0x3c013c01, 0xbc02bc02}, 0x00100010}, // one rounding
    {"", "v_mul_f32 %0, %1, %2", {0x00400000, kTwo}, 0x00800000},
    {"", "v_mul_f32 %0, %1, %2", {0x00400000, kTwo}, 0x00800000, 0xd0},
    {"", "v_mul_f32 %0, %1, %2", {0x80400000, kTwo}, 0x80000000, 0xe0},
    {"", "v_mul_f32 %0, 0.5, %1", {0x00800000}, 0x00400000, 0xe0},
    {"", "v_mul_f32 %0, 0.5, %1", {0x00800000}, 0, 0xd0},
    {"", "v_pk_mul_f16 %0, %1, %2", {0x04000200, 0x38004000}, 0x02000400, 0xc0},
    {"", "v_pk_mul_f16 %0, %1, %2", {0x04000200, 0x38004000}, 0x00000400, 0x70},
    {"", "v_pk_mul_f16 %0, %1, %2", {0x04000200, 0x38004000}, 0x02000000, 0xb0},
    {"", "v_rcp_f32 %0, %1", {0x00400000}, 0x7f800000}, // in every mode
    {"", "v_exp_f32 %0, %1", {0xc3020000}, 0},
    {"9 10 11", "v_max_f32 %0, %1, %2", {kSignallingNan, kOne}, 0x7fc00001},
    {"12", "v_max_num_f32 %0, %1, %2", {kSignallingNan, kOne}, kOne},
    {"12", "v_maximum_f32 %0, %1, %2", {kOne, kQuietNan}, kQuietNan},
    {"", "v_min_f32 %0, %1, %2", {kQuietNan, kOne}, kOne},
    {"", "v_min_f32 %0, %1, %2", {0, 0x80000000}, 0x80000000},
    {"", "v_med3_f32 %0, %1, %2, %3", {kTwo, kQuietNan, kOne}, kOne},
    {"", "v_fract_f32 %0, %1", {0xa0000000}, kOne - 1},
    {"", "v_cvt_i32_f32 %0, %1", {kQuietNan}, 0},
    {"", "v_cvt_u32_f32 %0, %1", {kMinusOne}, 0},
    {"", "v_cvt_i32_f32 %0, %1", {0x4f000000}, 0x7fffffff},
    {"", "v_cvt_pkrtz_f16_f32 %0, %1, %2", {0x3f801fff, 0x7f000000}, 0x7bff3c00},
    {"", "v_pack_b32_f16 %0, %1, %2", {0x7c01, 0x3c00}, 0x3c007e01},
    {"90a", "v_dot2_f32_f16 %0, %1, %2, %3", {0x0001, 0x3c00, 0}, 0},
    {"942 1", "v_dot2_f32_f16 %0, %1, %2, %3", {0x0001, 0x3c00, 0}, 0x33800000},
    {"", "v_cvt_pk_u8_f32 %0, %1, 1, %2", {0x3fe00000, 0x11223344}, 0x11220244},
    {"", "v_cvt_pk_u8_f32 %0, %1, 1, %2", {0x3fe00000, 0x11223344}, 0x11220144, 0xf3},
    {"", "v_cvt_pk_u8_f32 %0, %1, 7, %2", {0x44000000, 0x11223344}, 0xff223344}};

const Case kModifiers[] = {
    {"", "v_add_f32 %0, -%1, -|%2|", {kOne, 0xc0000000}, 0xc0400000},
    {"", "v_add_f32 %0, %1, %2 clamp", {kOne, kOne}, kOne},
    {"", "v_add_f32 %0, %1, %2 clamp", {kQuietNan, kOne}, 0},
    {"12", "v_add_f32 %0, %1, %2 mul:4", {kOne, kOne}, 0x41000000, 0xc0},
    {"12", "v_add_f32 %0, %1, %2 div:2", {kOne, kOne}, kOne, 0xc0},
    {"9", "v_sub_u32 %0, %1, %2 clamp", {1, 2}, 0},
    {"1", "v_add_nc_i32 %0, %1, %2 clamp", {0x7fffffff, 2}, 0x7fffffff},
    {"", "v_pk_add_u16 %0, %1, %2 clamp", {0xfffe0001, 0x00050002}, 0xffff0003},
    {"", "v_pk_sub_i16 %0, %1, %2 op_sel:[1,0] op_sel_hi:[0,0]", {0x00090004, 0x00700001}, 0x00030008},
    {"", "v_pk_add_f16 %0, %1, %2 neg_lo:[1,0] neg_hi:[0,1]", {0x40004000, 0x3c003c00}, 0x3c00bc00},
    {"", "v_pk_add_f16 %0, %1, 1.0", {0x40004000}, 0x40004200}, // a constant fills only the low half
    {"", "v_pk_lshlrev_b16 %0, %1, %0 op_sel:[0,1] op_sel_hi:[1,0]", {0x00040008}, 0xbbb0aa00},
    {"", "v_mad_u16 %0, %1, %2, %3 op_sel:[1,0,1,1]", {0x00030009, 0x00090005, 0x00010009}, 0x0010bbbb},
    {"9", "v_add_f16 %0, %1, %2", {0x3c00, 0x3c00}, 0x00004000},
    {"1", "v_add_f16 %0, %1, %2", {0x3c00, 0x3c00}, 0xaaaa4000},
    {"", "v_fma_f16 %0, %1, %2, %3", {0x4000, 0x4000, 0x3c00}, 0xaaaa4500},
    {"", "v_fma_mix_f32 %0, %1, -%2, %3 op_sel:[1,0,0] op_sel_hi:[1,1,0]", {0x40000000, 0x4200, kOne}, 0xc0a00000},
    {"", "v_fma_mixhi_f16 %0, %1, %2, 1.0 op_sel_hi:[0,0,1]", {kTwo, kTwo}, 0x4500bbbb},
    {"", "v_dot2_f32_f16 %0, %1, %2, %3 neg_hi:[1,0,0]", {0x40003c00, 0x44004200, kOne}, 0xc0800000},
    {"9 10", "v_dot4_i32_i8 %0, %1, %2, %3", {0x01ff0203, 0x04050607, 100}, 132},
    {"11 12", "v_dot4_i32_iu8 %0, %1, %2, %3 neg_lo:[1,0,0]", {0x000000ff, 0x000000ff, 0}, uint32_t(-255)},
    {"9 10",
     "v_mov_b32_sdwa %0, sext(%1) dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1",
     {0x8000},
     0xff80bbbb},
    {"9 10", "v_mov_b32_sdwa %0, %1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_3", {0x81000000}, 0xffff8100},
    {"9 10",
     "v_add_f16_sdwa %0, %1, %2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1",
     {0x3c000000, 0x3c00},
     0x4000},
    {"", "v_perm_b32 %0, %1, %2, %3", {0x11223344, 0x55668877, 0x080c0d07}, 0xff00ff11},
    {"", "v_bfe_i32 %0, %1, %2, %3", {0x00000f00, 8, 4}, 0xffffffff},
    {"", "v_alignbit_b32 %0, %1, %2, %3", {0x12345678, 0x9abcdef0, 40}, 0x789abcde},
    {"", "s_max_i32 s20, 3, 3; s_cselect_b32 s20, 7, 9; v_mov_b32 %0, s20", {}, 7},
    {"", "s_add_i32 s20, 0x7fffffff, 1; s_addc_u32 s20, 0, 0; v_mov_b32 %0, s20", {}, 1},
    // The assembler refuses op_sel in these, so they are given as bits: v_add_f16, v_fmac_f16 and v_cmp_eq_u16.
    {"11 12", "v_mov_b32 v20, %1; .long 0xd5324814, 0x00022914; v_mov_b32 %0, v20", {0x40003c00}, 0x42003c00},
    {"11 12", "v_mov_b32 v20, %1; .long 0xd5364014, 0x00022914; v_mov_b32 %0, v20", {0x40003c00}, 0x42003c00},
    {"11 12",
     "v_mov_b32 v20, %1; .long 0xd43a0814, 0x00010b14; v_mov_b32 %0, s20; v_and_b32 %0, 1, %0",
     {0x00050009},
     1},
    {"12", "v_add_f32 %0, %1, %2 mul:2", {kOne, kOne}, 0x40800000},
    {"12", "v_add_f32 %0, %1, %2 mul:2", {0x00400000, 0}, 0},
    {"12", "v_add_f32 %0, %1, %2 div:2", {0x80800000, 0}, 0x80000000},
    {"9 10 11", "v_add_f32 %0, %1, %2 mul:2", {kOne, kOne}, kTwo},
    {"9", "v_madak_f16 %0, %1, %2, 0x4200", {0x4000, 0x4000}, 0xaaaa4700},
    {"", "v_cvt_pknorm_i16_f16 %0, %1, %2 op_sel:[1,0,0]", {0xbc000000, 0x4000}, 0x7fff8001},
    {"", "v_cvt_pknorm_u16_f16 %0, %1, %2", {0xbc00, 0x3c00}, 0xffff0000},
    {"11 12", "v_dot2_f16_f16 %0, %1, %2, %3 op_sel:[0,0,1,1]", {0x40003c00, 0x44004200, 0x3c000000}, 0x4a00bbbb},
    {"11 12", "v_dot2_f32_bf16 %0, %1, %2, %3", {0x40003f80, 0x40804040, kOne}, 0x41400000},
    {"11 12", "v_dot2_bf16_bf16 %0, %1, %2, %3", {0x40003f80, 0x40804040, 0x3f80}, 0xaaaa4140},
    {"", "s_mov_b32 s20, 7; s_mov_b32 m0, 1000; s_nop 0; s_movreld_b32 s20, 9; v_mov_b32 %0, s20", {}, 7},
    {"1", "s_mov_b32 m0, 1000; v_movreld_b32 %0, %1", {1}, 0xaaaabbbb},
    {"1", "s_mov_b32 m0, 1000; v_movrels_b32 %0, %1; v_xor_b32 %0, v0, %0", {1}, 0}};

// VCC is a pair on gfx9.
const Case kDivision[] = {
    {"9", "v_div_scale_f32 %0, vcc, %1, %2, %1", {0x0f800000, kOne}, 0x2f800000}, // 2^-96 is scaled, and 2^-95 is not
    {"1", "v_div_scale_f32 %0, vcc_lo, %1, %2, %1", {0x0f800000, kOne}, 0x2f800000},
    {"1", "v_div_scale_f32 %0, vcc_lo, %1, %2, %1", {0x10000000, kOne}, 0x10000000},
    {"1", "v_div_scale_f32 %0, vcc_lo, %1, %2, %1", {0x0c000000, 0x0c800000}, 0x2c000000},
    {"1", "v_div_scale_f32 %0, vcc_lo, %2, %2, %1", {kOne, 0x7e800000}, 0x5e800000},
    {"1", "v_div_scale_f32 %0, vcc_lo, %1, %2, %1; v_cndmask_b32 %0, 7, 8, vcc_lo", {0x00800000, kOne}, 8},
    {"1", "v_div_scale_f32 %0, vcc_lo, %1, %2, %1; v_cndmask_b32 %0, 7, 8, vcc_lo", {kOne, 0}, 8},
    {"1", "v_div_scale_f32 %0, vcc_lo, %1, %2, %1; v_cndmask_b32 %0, 7, 8, vcc_lo", {kOne, kTwo}, 7},
    {"",
     "s_mov_b32 vcc_lo, 0; s_mov_b32 vcc_hi, 0; v_div_fmas_f32 %0, %1, %2, %3",
     {0x00400000, kTwo, 0},
     0x00800000,
     0xc0}};

const Case kByteFloats[] = {
    {"942", "v_cvt_f32_fp8 %0, %1", {0x7f}, 0x43700000}, // 240
    {"12", "v_cvt_f32_fp8 %0, %1", {0x7e}, 0x43e00000},  // 448
    {"942", "v_cvt_f32_bf8_sdwa %0, %1 src0_sel:BYTE_2", {0x00810000}, 0xb7000000},
    {"12", "v_cvt_f32_bf8 %0, %1 byte_sel:2", {0x00810000}, 0xb7800000},
    {"12", "v_cvt_f32_bf8 %0, %1 byte_sel:1", {0xfc00}, 0xff800000},
    {"942", "v_cvt_pk_f32_fp8_sdwa v[20:21], %1 src0_sel:WORD_1; v_sub_f32 %0, v21, v20", {0x48400000}, kOne},
    {"12", "v_cvt_pk_f32_fp8 v[20:21], %1 op_sel:[1,0]; v_sub_f32 %0, v21, v20", {0x40380000}, kOne},
    {"942", "v_cvt_pk_fp8_f32 %0, %1, -%2", {kOne, kTwo}, 0xaaaac840},
    {"12", "v_cvt_pk_fp8_f32 %0, %1, -%2", {kOne, kTwo}, 0xaaaac038},
    {"12", "v_cvt_pk_fp8_f32 %0, %1, %2", {0x3f880000, 0x3f980000}, 0xaaaa3a38}, // ties go to the even one
    {"942", "v_cvt_pk_bf8_f32 %0, %1, %2 op_sel:[0,0,1]", {0x47700000, 0x80000001}, 0x0080bbbb},
    {"12", "v_cvt_pk_bf8_f32 %0, %1, %2 op_sel:[0,0,1]", {0x47700000, 0x80000001}, 0x807cbbbb},
    {"942", "v_cvt_sr_fp8_f32 %0, %1, %2 op_sel:[0,0,1,0]", {0x3f840000, 0xc0000000}, 0xaaaa41bb},
    {"12", "v_cvt_sr_fp8_f32 %0, %1, %2 byte_sel:2", {0x3f840000, 0xbfffffff}, 0xaa38bbbb}};

/// The text is run by each lane with its number in %1, and leaves its result in %0.
struct LaneCase {
    const char *targets, *text;
    int (*expected)(int lane);
};

constexpr int kOld = 99, kIdle = 5; // %0 starts as the former, and the latter lane takes no part

const LaneCase kLanes[] = {
    {"", "v_mov_b32 %0, %1 quad_perm:[3,2,1,0]", [](int l) { return (l ^ 3) == kIdle ? kOld : l ^ 3; }},
    {"", "v_mov_b32 %0, %1 row_shr:2", [](int l) { return l % 16 < 2 || l == kIdle + 2 ? kOld : l - 2; }},
    {"", "v_mov_b32 %0, %1 row_shl:1 bound_ctrl:1", [](int l) { return l % 16 == 15 || l == kIdle - 1 ? 0 : l + 1; }},
    {"", "v_mov_b32 %0, %1 row_ror:4 row_mask:2 bank_mask:1", [](int l) { return l / 4 == 4 ? l + 12 : kOld; }},
    {"", "v_xor_b32 %0, %1, %1 row_mirror", [](int l) { return l == 15 - kIdle ? kOld : 15; }},
    {"9", "v_mov_b32 %0, %1 row_bcast:15 row_mask:0xa", [](int l) { return l / 16 % 2 == 1 ? l / 16 * 16 - 1 : kOld; }},
    {"9", "v_mov_b32 %0, %1 row_bcast:31 row_mask:0xc", [](int l) { return l >= 32 ? 31 : kOld; }},
    {"9", "v_mov_b32 %0, %1 wave_shr:1", [](int l) { return l == 0 || l == kIdle + 1 ? kOld : l - 1; }},
    {"1", "v_mov_b32 %0, %1 row_xmask:1 fi:1", [](int l) { return l ^ 1; }},
    {"1", "v_mov_b32 %0, %1 dpp8:[5,5,0,0,0,0,0,7]",
     [](int l) { return l % 8 == 7           ? l
                        : l % 8 > 1 || l < 8 ? l / 8 * 8
                                             : l / 8 * 8 + 5; }},
    {"1", "v_permlanex16_b32 %0, %1, 1, 2",
     [](int l) { return (l / 16 ^ 1) * 16 + (l % 8 == 0 ? l % 16 / 8 + 1 : 0); }},
    {"12", "v_xor_b32 %0, 3, %1; v_permlanex16_var_b32 %0, %1, %0 op_sel:[1,0]", [](int l) { return l ^ 19; }},
    {"", "ds_swizzle_b32 %0, %1 offset:swizzle(SWAP,4)", [](int l) { return (l ^ 4) == kIdle ? 0 : l ^ 4; }},
    {"", "v_xor_b32 %0, 17, %1; v_lshlrev_b32 %0, 2, %0; ds_bpermute_b32 %0, %0, %1",
     [](int l) { return (l ^ 17) == kIdle ? 0 : l ^ 17; }},
    {"", "v_xor_b32 %0, 2, %1; v_lshlrev_b32 %0, 2, %0; ds_permute_b32 %0, %0, %1",
     [](int l) { return (l ^ 2) == kIdle ? 0 : l ^ 2; }},
    {"", "v_readlane_b32 s20, %1, 5; v_writelane_b32 %0, s20, 30", [](int l) { return l == 30 ? kIdle : kOld; }},
    {"", "v_mbcnt_lo_u32_b32 %0, exec_lo, 0; v_mbcnt_hi_u32_b32 %0, -1, %0",
     [](int l) { return l > kIdle ? l - 1 : l; }}};

class Instructions : public Simulated {
protected:
    bool suits(const char* targets) const {
        for (const std::string& number : split(targets, " "))
            if (startsWith(m_target, "gfx" + number)) return true;
        return *targets == '\0';
    }

    static std::string lines(const char* text) { return join(split(text, ";"), "\\n"); }

    template <size_t kCount>
    void check(const Case (&cases)[kCount]) const {
        const auto setMode = [](unsigned mode) {
            return concat("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), ", mode, "\\n");
        };
        std::string body;
        for (const Case& c : cases)
            if (suits(c.targets))
                body += concat("{ unsigned d = 0xaaaabbbb; asm volatile(\"", setMode(c.mode), lines(c.text), "\\n",
                               setMode(0xf0), "\" : \"+&v\"(d) : \"v\"(", c.sources[0], "u), \"v\"(", c.sources[1],
                               "u), \"v\"(", c.sources[2], "u) : \"s20\", \"v20\", \"v21\", \"scc\", \"vcc\"); out[",
                               &c - cases, "] = d; }\n");
        const Words results = run(kernelWith(body), kCount);
        for (const Case& c : cases) {
            const uint32_t result = results[size_t(&c - cases)];
            EXPECT_TRUE(!suits(c.targets) || result == c.expected)
                << c.text << std::hex << " in mode " << c.mode << " gave " << result << " in place of " << c.expected;
        }
    }
};

TEST_F(Instructions, FollowTheRoundingAndSubnormalModes) { check(kModes); }
TEST_F(Instructions, ApplyTheirModifiers) { check(kModifiers); }
TEST_F(Instructions, ScaleTheTermsOfADivision) { check(kDivision); }

TEST_F(Instructions, ConvertFloatsOfEightBits) {
    if (!suits("942 12")) GTEST_SKIP() << "this GPU has no floats of 8 bits";
    check(kByteFloats);
}

TEST_F(Instructions, MoveValuesBetweenLanes) {
    std::string body =
        concat("unsigned lane = t; asm volatile(\"\" : \"+v\"(lane));\nif (blockIdx.x == 0 && t != ", kIdle, ") {\n");
    for (const LaneCase& c : kLanes)
        if (suits(c.targets))
            body += concat("{ unsigned d = ", kOld, "; asm volatile(\"", lines(c.text),
                           "\" : \"+&v\"(d) : \"v\"(lane) : \"s20\"); out[", size_t(&c - kLanes) * m_lanes,
                           " + t] = d; }\n");
    const Words results = run(kernelWith(body + '}'), m_lanes, std::size(kLanes));
    for (const LaneCase& c : kLanes)
        for (unsigned lane = 0; lane < m_lanes && suits(c.targets); ++lane)
            EXPECT_EQ(results[size_t(&c - kLanes) * m_lanes + lane],
                      lane == kIdle ? 0U : uint32_t(c.expected(int(lane))))
                << c.text << " in lane " << lane;
}

TEST_F(Instructions, AddFloatsAtomically) {
    const Words results = run(kernelWith(R"(
        __shared__ float tiny;
        __shared__ double wide;
        if (t == 0) tiny = 0, wide = 0;
        __syncthreads();
        atomicAdd(&tiny, 0x1p-149f), atomicAdd(&wide, 0.25), unsafeAtomicAdd((float*)out, 0.5f), atomicAdd((double*)out + 1, 2.0);
        atomicInc(out + 4, 9), atomicDec(out + 5, 9);
        __syncthreads();
        if (t == 0) out[6] = __float_as_uint(tiny), out[7] = wide;)"),
                              128);
    EXPECT_EQ(Words(results.begin(), results.begin() + 8), (Words{0x42800000, 0, 0, 0x40700000, 8, 2, 128, 32}));
}

TEST_F(Instructions, SubtractAtomicallyDownToZero) {
    if (isCdna()) GTEST_SKIP() << "this GPU has no such instruction";
    const std::string text = suits("10")   ? "global_atomic_csub %0, %1, %2, off glc"
                             : suits("11") ? "global_atomic_csub_u32 %0, %1, %2, off glc"
                                           : "global_atomic_sub_clamp_u32 %0, %1, %2, off th:TH_ATOMIC_RETURN";
    const std::string body = "unsigned old; atomicAdd(out + t, 3 + 4 * t); asm volatile(\"" + text +
                             "\" : \"=&v\"(old) : \"v\"(out + t), \"v\"(5) : \"memory\");";
    EXPECT_EQ(run(kernelWith(body), 2), (Words{0, 2}));
}

// The compiler uses the item whatever the index is, and chooses afterwards.
TEST_F(Instructions, IndexAnArrayInRegistersAheadOfItsGuard) {
    const Words results = run(kernelWith(R"(
        unsigned ofLane[16], ofWave[16], zero = 0;
        asm volatile("" : "+s"(zero));
        for (unsigned i = 0; i < 16; ++i) {
            ofLane[i] = i + 10, ofWave[i] = i + 20;
            asm volatile("" : "+v"(ofLane[i]));
            asm volatile("" : "+s"(ofWave[i]));
        }
        const unsigned i = zero + blockIdx.x * 200 + 3;
        out[blockIdx.x * 3] = i < 16 ? ofLane[i] : 1;
        out[blockIdx.x * 3 + 1] = i < 16 ? ofWave[i] : 2;
        if (i < 16) ofLane[i] = 0;
        unsigned sum = 0;
        for (const unsigned item : ofLane) sum += item;
        out[blockIdx.x * 3 + 2] = sum;)"),
                              3, 2);
    EXPECT_EQ(results, (Words{13, 23, 267, 1, 2, 280}));
}

TEST_F(Instructions, NameAComputeUnitThatExists) { EXPECT_LT(run(kernelWith("*out = __smid();"), 1)[0], 32U); }

// A times B is A's row, if B's column has a single 1. Each target has its own layout.
TEST_F(Instructions, MultiplyMatrices) {
    if (m_target == "gfx1030") GTEST_SKIP() << "this GPU has no matrix instructions";
    const Words results = run(kernelWith(R"(
        if (blockIdx.x != 0) return;
        #if defined(__GFX9__)
        constexpr int kItems = 4, kSums = 4;
        #define PRODUCT(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
        #elif defined(__GFX11__)
        constexpr int kItems = 16, kSums = 8;
        #define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
        #else
        constexpr int kItems = 8, kSums = 8;
        #define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
        #endif
        typedef _Float16 Factors __attribute__((ext_vector_type(kItems)));
        typedef float Sums __attribute__((ext_vector_type(kSums)));
        Factors a, b;
        Sums c = 1000;
        for (int i = 0; i < kItems; ++i) {
            const int k = (t / 16 * kItems + i) % 16;
            a[i] = t % 16 * 16 + k, b[i] = k == (t + 1) % 16;
        }
        c = PRODUCT(a, b, c);
        for (int i = 0; i < kSums; ++i) out[(kItems == 16 ? 2 * i + t / 16 : t / 16 * kSums + i) * 16 + t % 16] = c[i];)"),
                              m_lanes, 256 / m_lanes);
    for (uint32_t i = 0; i < 256; ++i) ASSERT_EQ(results[i], 1000 + i / 16 * 16 + (i + 1) % 16) << i;
}

TEST_F(Instructions, FlushTheFactorsOfMatricesOnGfx90aAlone) {
    if (!isCdna()) GTEST_SKIP() << "this GPU has other matrix instructions";
    const Words results = run(kernelWith(R"(
        typedef _Float16 Factors __attribute__((ext_vector_type(4)));
        typedef float Sums __attribute__((ext_vector_type(4)));
        const Factors tiny = _Float16(0x1p-24f), one = _Float16(1);
        out[t] = 0x1p24f * __builtin_amdgcn_mfma_f32_16x16x16f16(tiny, one, Sums(0), 0, 0, 0)[0];)"),
                              m_lanes);
    EXPECT_EQ(results, Words(m_lanes, startsWith(m_target, "gfx90a") ? 0 : 16));
}

} // namespace
} // namespace orochi::test
