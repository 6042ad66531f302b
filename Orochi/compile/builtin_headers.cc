#include "builtin_headers.h"

#include "../platform/immortal.h"
#include "../platform/text.h"
#include "device_headers.gen.h"

#include <map>
#include <mutex>

// A vendored copy has the libraries' headers only if it asks, since most programs would carry them for nothing.
#ifdef ORO_DEVICE_LIBRARIES
#include "library_headers.gen.h"
#endif

namespace orochi::compile {
namespace {

struct StandIn {
    std::string_view path;
    std::string_view names; // with a space before and after each
};

constexpr StandIn kStandardStandIns[] = {
    {"std/cstddef.h", " cstddef stddef.h sys/types.h "},
    {"std/cstdint.h", " cstdint stdint.h cinttypes inttypes.h "},
    {"std/climits.h", " climits limits.h "},
    {"std/cfloat.h", " cfloat float.h "},
    {"std/cassert.h", " cassert assert.h "},
    {"std/cstdio.h", " cstdio stdio.h "},
    {"std/cstdlib.h", " cstdlib stdlib.h malloc.h "},
    {"std/cstring.h", " cstring string.h memory.h "},
    {"std/ctime.h", " ctime time.h "},
    {"std/new.h", " new "},
    {"std/initializer_list.h", " initializer_list "},
    {"std/type_traits.h", " type_traits "},
    {"std/limits.h", " limits "},
    {"std/utility.h", " utility memory "},
    {"std/cmath.h", " cmath math.h "},
    {"std/functional.h", " functional "},
    {"std/iterator.h", " iterator "},
    {"std/algorithm.h", " algorithm "},
    {"std/numeric.h", " numeric "},
    {"std/array.h", " array "},
    {"std/tuple.h", " tuple "},
    {"std/optional.h", " optional "},
    {"std/bit.h", " bit "},
    {"std/numbers.h", " numbers "},
    {"std/complex.h", " complex "},
    // A header that is shared with host code often includes these for the host's sake.
    {"std/host_only.h",
     " atomic bitset cctype cerrno chrono ciso646 clocale condition_variable csignal cstdarg cstdbool ctype.h cwchar "
     "deque "
     "errno.h exception filesystem fstream future iomanip ios iosfwd iostream iso646.h istream list map mutex ostream "
     "queue random set sstream stack stdalign.h stdarg.h stdbool.h stdexcept string string_view sys/time.h thread "
     "typeinfo unistd.h unordered_map unordered_set vector version wchar.h any cfenv compare concepts ratio span "
     "variant fcntl.h pthread.h signal.h sys/mman.h "
     "sys/stat.h sys/utsname.h barrier charconv codecvt coroutine cuchar cwctype execution expected fenv.h format "
     "forward_list latch locale locale.h memory_resource print ranges regex scoped_allocator semaphore shared_mutex "
     "source_location stop_token streambuf strings.h sys/socket.h sys/wait.h system_error typeindex valarray "}};

constexpr StandIn kVendorStandIns[] = {
    {"OrochiDevice.h", " OrochiDevice.h Orochi/OrochiDevice.h "},
    {"OrochiCollectives.h", " OrochiCollectives.h Orochi/OrochiCollectives.h "},
    {"include/cuda_runtime.h",
     " builtin_types.h channel_descriptor.h cuda_profiler_api.h cuda_device_runtime_api.h cuda_runtime.h "
     "cuda_runtime_api.h cuda_surface_types.h "
     "cuda_texture_types.h device_atomic_functions.h device_functions.h device_launch_parameters.h device_types.h "
     "driver_types.h host_defines.h math_functions.h sm_20_atomic_functions.h sm_20_intrinsics.h sm_30_intrinsics.h "
     "sm_32_intrinsics.h sm_35_intrinsics.h sm_60_atomic_functions.h sm_61_intrinsics.h surface_functions.h "
     "surface_indirect_functions.h surface_types.h texture_fetch_functions.h texture_indirect_functions.h "
     "texture_types.h vector_functions.h vector_types.h "},
    {"include/hip/hip_runtime.h",
     " hip/device_functions.h hip/driver_types.h hip/hip_version.h hip/hiprtc.h hip/hip_common.h hip/hip_runtime.h "
     "hip/hip_runtime_api.h "
     "hip/hip_texture_types.h hip/hip_vector_types.h hip/math_functions.h hip/surface_types.h hip/texture_types.h "},
    {"include/cuda.h", " cuda.h "},
    {"include/math_constants.h", " math_constants.h "},
    {"include/hip/hip_math_constants.h", " hip/hip_math_constants.h "},
    {"include/cuda_fp16.h", " cuda_fp16.h hip/hip_fp16.h "},
    {"include/cuda_bf16.h", " cuda_bf16.h "},
    {"include/hip/hip_bf16.h", " hip/hip_bf16.h hip/hip_bfloat16.h "},
    {"include/cuda_fp8.h", " cuda_fp8.h "},
    {"include/cuda_pipeline.h", " cuda_pipeline.h cuda_pipeline_primitives.h "},
    {"include/cub/cub.h", " cub/cub.cuh "},
    {"include/cuComplex.h", " cuComplex.h "},
    {"include/hip/hip_complex.h", " hip/hip_complex.h "},
    {"include/cooperative_groups.h", " cooperative_groups.h "},
    {"include/cooperative_groups/reduce.h", " cooperative_groups/reduce.h "},
    {"include/cooperative_groups/scan.h", " cooperative_groups/scan.h "},
    {"include/cooperative_groups/memcpy_async.h", " cooperative_groups/memcpy_async.h "},
    {"include/hip/hip_cooperative_groups.h", " hip/hip_cooperative_groups.h hip/cooperative_groups/hip_reduce.h "}};

// Each is unpacked when it is first asked for.
struct BuiltInTexts {
    std::mutex mutex;
    std::map<const EmbeddedFile*, std::string> texts;
};

template <size_t N>
const std::string* textIn(const EmbeddedFile (&files)[N], const std::string& path) {
    for (const EmbeddedFile& file : files) {
        if (path != file.name) continue;
        BuiltInTexts& known = immortal<BuiltInTexts>();
        const std::lock_guard<std::mutex> lock(known.mutex);
        std::string& text = known.texts[&file];
        if (text.empty()) text = file.text();
        return &text;
    }
    return nullptr;
}

template <size_t N>
std::string_view findStandIn(const StandIn (&standIns)[N], std::string_view name) {
    const std::string word = concat(' ', name, ' ');
    for (const StandIn& standIn : standIns)
        if (!contains(name, " ") && contains(standIn.names, word)) return standIn.path;
    return "";
}

} // namespace

const std::string* builtInText(const std::string& path) {
#ifdef ORO_DEVICE_LIBRARIES
    if (startsWith(path, "libraries/")) return textIn(kOroLibraryHeaders, path);
#endif
    return textIn(kOroDeviceHeaders, path);
}

std::string libraryHeaderFor([[maybe_unused]] std::string_view includeName) {
#ifdef ORO_DEVICE_LIBRARIES
    for (const auto& [path, names] : kOroLibraryNames)
        if (!contains(includeName, " ") && contains(names, concat(' ', includeName, ' '))) return path;
#endif
    return "";
}

std::string builtInFor(std::string_view includeName) {
    return concat(findStandIn(kStandardStandIns, includeName), findStandIn(kVendorStandIns, includeName));
}

bool isStandardHeader(std::string_view includeName) { return !findStandIn(kStandardStandIns, includeName).empty(); }

// The compiler has the runtime's declarations already, and the toolkit's <cub/cub.cuh> has host code.
bool prefersToolkit(std::string_view includeName) {
    const std::string path = builtInFor(includeName);
    return path != "include/cuda_runtime.h" && path != "include/cub/cub.h";
}

std::string_view toolkitTwinOf(std::string_view path) {
    for (const std::string_view name :
         {"cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h", "cuda_pipeline.h", "cuComplex.h", "cooperative_groups.h",
          "cooperative_groups/reduce.h", "cooperative_groups/scan.h", "cooperative_groups/memcpy_async.h"})
        if (findStandIn(kVendorStandIns, name) == path) return name;
    return "";
}

std::string builtInHeadersDigest() {
#ifdef ORO_DEVICE_LIBRARIES
    return concat(kOroDeviceHeadersDigest, kOroLibraryHeadersDigest);
#else
    return kOroDeviceHeadersDigest;
#endif
}

bool isPublicDeviceHeader(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name == "OrochiDevice.h" || name == "OrochiCollectives.h";
}

} // namespace orochi::compile
