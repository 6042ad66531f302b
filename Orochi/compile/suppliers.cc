#include "suppliers.h"

#include "../platform/text.h"
#include "builtin_headers.h"
#include "scanner.h"

#include <algorithm>

namespace orochi::compile {
namespace {

// One name at a time, since sources often declare some of these themselves, and not always as the same type.
constexpr std::pair<std::string_view, std::string_view> kTypeNames[] = {
    {"signed char", "int8_t"},
    {"short", "int16_t"},
    {"int", "int32_t"},
    {"long long", "int64_t intptr_t intmax_t"},
    {"unsigned char", "uint8_t uchar u_char"},
    {"unsigned short", "uint16_t ushort u_short"},
    {"unsigned", "uint32_t uint u_int"},
    {"unsigned long long", "uint64_t uintptr_t uintmax_t"},
    {"unsigned long", "ulong u_long"},
    {"long", "clock_t"},
    {"decltype(static_cast<char*>(0) - static_cast<char*>(0))", "ptrdiff_t ssize_t"}};

// Their macros stand alone, so each can be added without the others.
constexpr const char* kConstantHeaders[] = {"std/climits.h", "std/cfloat.h", "std/cstdint.h", "std/math_macros.h"};

// The first header with a matching pattern supplies a name.
constexpr std::pair<std::string_view, std::string_view> kSuppliers[] = {
    {"small_float/constants.h", "*RT_*_FP16 *RT_*_BF16"},
    {"hip_bfloat16.h", "hip_bfloat16 __hip_bfloat16*"},
    {"bfloat16.h", "*bfloat16*"},
    {"half.h",
     "half half2 __half* __nv_half* nv_half* make_half2 __*2half* __*_as_half __h2div h2* hsqrt hrsqrt hrcp hsin hcos "
     "hexp* hlog* htanh* hfloor hceil htrunc hrint __hadd2* __hadd_* __hsub* __hmul* __hdiv __hfma* __hneg* __habs* "
     "__hmin* __hmax* __heq* __hne* __hlt* __hle* __hgt* __hge* __hb* __his* __hcmadd __low2* __high2* "
     "__lowhigh2highlow"},
    {"hip_groups.h", "cooperative_groups"},
    {"wave.h",
     "__shfl* __ballot* __any __any_sync __all __all_sync __uni_sync __match_* __reduce_*_sync __activemask __syncwarp "
     "__lane_id __lanemask_*"},
    {"atomics.h", "atomic* safeAtomic* unsafeAtomic*"},
    {"rounding.h", "__*_rn __*_rz __*_ru __*_rd"},
    {"simd.h", "__v*2 __v*4 __v*_s32* __v*_u32 __v*16x2*"},
    {"dot_products.h", "__dp4a __dp2a_*"},
    {"integers.h",
     "__ffsll umin umax llmin llmax ullmin ullmax __fns* __bitextract_* __bitinsert_* __nv_bswap* __lastbit_u32_u64"},
    {"memory.h", "__ldg __ldca __ldcg __ldcs __ldlu __ldcv __stwb __stcg __stcs __stwt __isGlobal __isShared "
                 "__isConstant __isLocal "
                 "__builtin_nontemporal_*"},
    {"language.h",
     "__grid_constant__ __managed__ __builtin_align__ __builtin_assume __inline_hint__ __maxnreg__ __nanosleep "
     "HIP_DYNAMIC_SHARED HIP_KERNEL_NAME HIP_SYMBOL hipThreadIdx_* hipBlockIdx_* hipBlockDim_* hipGridDim_*"},
    {"gnu_builtins.h", "__builtin_inf* __builtin_huge_val* __builtin_nan* __builtin_mem* __builtin_popcount* "
                       "__builtin_c*z* __builtin_ffs*"},
    {"trap.h", "__trap __brkpt __builtin_trap abort"},
    {"std/ctime.h", "clock wall_clock64 __clock __clock64"},
    {"mixed_extremes.h", "min max"},
    {"textures.h",
     "*TextureObject_t *SurfaceObject_t oroTextureObject oroSurfaceObject CUtexObject CUsurfObject *BoundaryMode* "
     "tex1D* tex2D* tex3D* texCubemap* surf1D* surf2D* surf3D* surfCubemap*"},
    {"texture_references.h", "texture hipReadMode* hipTextureType*"},
    {"runtime_types.h",
     "*Error_t *Stream_t *Event_t cudaArray hipArray *Array_t cudaExtent hipExtent cudaPos hipPos *PitchedPtr"},
    {"vector_types.h", "*4_16a *4_32a"},
    {"math_constants.h", "CUDART_*"},
    {"hip_math_constants.h", "HIP_*_F HIP_PI* HIP_INF HIP_NAN"},
    {"hip_complex.h", "hip*Complex* make_hip*Complex hipC*"},
    {"cu_complex.h", "cu*Complex* make_cu*Complex cuC*"},
    {"std/infinity.h", "INFINITY NAN HUGE_VAL HUGE_VALF"},
    {"std/cstddef.h", "NULL offsetof"},
    {"std/cassert.h", "assert"},
    {"std/cstdint.h", "*int_fast*_t *int_least*_t"},
    {"std/cstring.h", "memcmp memmove memchr strlen strcmp strncmp strcpy strncpy strchr"},
    {"std/new.h", "operator*new* operator*delete*"},
    {"std/cstdlib.h", "div ldiv lldiv div_t ldiv_t lldiv_t RAND_MAX"},
    {"maths.h",
     "powi* fdivide erfinv* erfcinv* erfcx* normcdf* norm normf rnorm* norm3d* norm4d* rhypot* rcbrt* sincos* j0* "
     "j1* jn "
     "jnf y0* y1* yn ynf cyl_bessel_i* remquo* nan nanf scalbln* isnormal isgreater* isless* isunordered fpclassify "
     "__tanhf __exp2f saturate"}};

bool matches(std::string_view pattern, std::string_view name) {
    const size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!startsWith(name, pattern.substr(0, star))) return false;
    for (size_t rest = star; rest <= name.size(); ++rest)
        if (matches(pattern.substr(star + 1), name.substr(rest))) return true;
    return false;
}

bool matchesAny(std::string_view patterns, std::string_view name) {
    const std::vector<std::string> list = split(patterns, " ");
    return std::any_of(list.begin(), list.end(), [&](const std::string& pattern) { return matches(pattern, name); });
}

} // namespace

std::string includeLine(std::string_view path) { return concat("#include \"", path, '"'); }

std::string additionForGlobal(const std::string& name) {
    if (name == "std") return "namespace std {}";
    if (name == "_Float16") return includeLine("half.h") + "\n#define _Float16 __half";
    if (startsWith(name, "__AMDGCN_WAVEFRONT_SIZE")) return concat("#define ", name, " ORO_WAVE_SIZE");
    for (const auto& [type, names] : kTypeNames)
        if (matchesAny(names, name)) return concat("typedef ", type, ' ', name, ';');
    for (const char* path : kConstantHeaders) {
        const std::string& text = *builtInText(path);
        for (const char follower : {' ', '('})
            if (const size_t at = text.find(concat("\n#define ", name, follower)); at != std::string::npos)
                return text.substr(at + 1, text.find('\n', at + 1) - at - 1);
    }
    for (const auto& [path, patterns] : kSuppliers)
        if (matchesAny(patterns, name)) return includeLine(path);
    return "";
}

bool builtInMentions(const std::string& path, const std::string& name) {
    return scanSource(*builtInText(path)).words.count(name) != 0;
}

// The first header to mention a name declares it, since each comes after those that it includes.
std::string additionForStandard(const std::string& name) {
    // But these are also the names of members, or of two things.
    constexpr std::pair<std::string_view, std::string_view> kExceptions[] = {
        {"std/minmax.h", "min max clamp"},
        {"std/cmath.h", "abs"},
        {"std/cstdint.h", "*int*_t"},
        {"std/type_traits.h", "is_* *_t *_v"},
        {"std/iterator.h", "begin end size data empty"}};
    if (matchesAny("size_t ptrdiff_t nullptr_t", name)) return includeLine("std/cstddef.h");
    for (const auto& [path, patterns] : kExceptions)
        if (matchesAny(patterns, name) && name != "is_sorted") return includeLine(path);
    for (const std::string& path : standardBuiltIns())
        if (builtInMentions(path, name)) return includeLine(path);
    return includeLine("std/type_traits.h"); // most of whose names are made by macros
}

} // namespace orochi::compile
