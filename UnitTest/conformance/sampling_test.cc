// Seeded textures of every kind, sampled and compared with what an H100 gave. ORO_TEST_RECORD names a file that
// receives this device's values instead, and ORO_TEST_TEXTURES their number. ORO_TEST_RECORDED compares with such a
// file.
#include "device.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

namespace orochi::test {
namespace {

enum Shape { Line, Plane, Volume, LineLayered, PlaneLayered, Cube, CubeLayered, Pitched, Linear };
enum Call { Plain, Lod, Grad, Gather };

constexpr size_t kSamples = 8;

struct Request {
    float x, y, z, lod, dx[4], dy[4];
    int index;
};

constexpr const char* kSource = R"(
struct Request { float x, y, z, lod, dx[4], dy[4]; int index; };
#define FETCH(name, G, ...) (call == 0 ? name<T>(t, __VA_ARGS__) : call == 1 ? name##Lod<T>(t, __VA_ARGS__, r.lod) \
                                                                             : name##Grad<T>(t, __VA_ARGS__, G(r.dx), G(r.dy)))
#define G1(g) g[0]
#define G2(g) make_float2(g[0], g[1])
#define G4(g) make_float4(g[0], g[1], g[2], 0)
template <class T> __device__ T sample(cudaTextureObject_t t, const Request& r, int shape, int call) {
    if (call == 3) return tex2Dgather<T>(t, r.x, r.y, r.index);
    switch (shape) {
    case 0: return FETCH(tex1D, G1, r.x);
    case 2: return FETCH(tex3D, G4, r.x, r.y, r.z);
    case 3: return FETCH(tex1DLayered, G1, r.x, r.index);
    case 4: return FETCH(tex2DLayered, G2, r.x, r.y, r.index);
    case 5: return FETCH(texCubemap, G4, r.x, r.y, r.z);
    case 6: return FETCH(texCubemapLayered, G4, r.x, r.y, r.z, r.index);
    case 8: return tex1Dfetch<T>(t, r.index);
    default: return FETCH(tex2D, G2, r.x, r.y);
    }
}
extern "C" __global__ void k(double* out, const Request* requests, cudaTextureObject_t t, int shape, int call, int isFloat) {
    const auto store = [=](auto v) { double* o = out + 4 * threadIdx.x; o[0] = v.x, o[1] = v.y, o[2] = v.z, o[3] = v.w; };
    if (isFloat) store(sample<float4>(t, requests[threadIdx.x], shape, call));
    else store(sample<int4>(t, requests[threadIdx.x], shape, call));
})";

class RandomTexture {
public:
    explicit RandomTexture(uint32_t seed) : m_random(seed), m_shape(static_cast<Shape>(seed % 9)) {
        const int kinds[] = {0, 1, 1, 2, 2};
        m_channels.f = static_cast<oroChannelFormatKind>(kinds[pick(5)]);
        const bool isInteger = m_channels.f != oroChannelFormatKindFloat;
        m_channels.x = isInteger ? 8 << pick(3) : 16 << pick(2);
        const int channels = 1 << pick(3);
        m_channels.y = channels > 1 ? m_channels.x : 0;
        m_channels.z = m_channels.w = channels > 2 ? m_channels.x : 0;
        m_texelBytes = static_cast<size_t>(m_channels.x / 8) * static_cast<size_t>(channels);

        const bool isCube = m_shape == Cube || m_shape == CubeLayered;
        m_extent.width = 3 + pick(11);
        m_extent.height = isCube                                                           ? m_extent.width
                          : m_shape == Line || m_shape == LineLayered || m_shape == Linear ? 0
                                                                                           : 2 + pick(9);
        m_extent.depth = isCube                                         ? (m_shape == Cube ? 6 : 12)
                         : m_shape >= Volume && m_shape <= PlaneLayered ? 2 + pick(4)
                                                                        : 0;
        m_flags = (isCube ? oroArrayCubemap : 0) |
                  (m_shape == LineLayered || m_shape == PlaneLayered || m_shape == CubeLayered ? oroArrayLayered : 0);
        m_isMipmap = m_shape < Pitched && pick(2) == 0;
        m_call = m_isMipmap                         ? static_cast<Call>(pick(4) % 3 == 0 ? pick(3) : 1)
                 : m_shape == Plane && pick(3) == 0 ? Gather
                                                    : Plain;
        if (m_call == Gather) m_flags |= oroArrayTextureGather;

        oroTextureDesc& s = m_sampling;
        if (isInteger && m_channels.x < 32 && pick(4) != 0) s.readMode = oroReadModeNormalizedFloat;
        m_isFloat = !isInteger || s.readMode == oroReadModeNormalizedFloat;
        if (m_isFloat && m_shape != Linear && pick(3) != 0) s.filterMode = oroFilterModeLinear;
        if (m_isFloat && m_isMipmap && pick(3) != 0) s.mipmapFilterMode = oroFilterModeLinear;
        s.normalizedCoords = m_shape != Linear && (m_isMipmap || isCube || pick(3) != 0) ? 1 : 0;
        s.sRGB = m_isFloat && m_channels.x == 8 && m_channels.f == oroChannelFormatKindUnsigned && pick(2) == 0 ? 1 : 0;
        for (oroTextureAddressMode& mode : s.addressMode) mode = static_cast<oroTextureAddressMode>(pick(4));
        if (m_isFloat && pick(2) == 0)
            for (float& colour : s.borderColor) colour = between(0, 1);
        s.maxMipmapLevelClamp = pick(4) == 0 ? 1.25F : 9;
        s.minMipmapLevelClamp = pick(6) == 0 ? 0.75F : 0;
        s.mipmapLevelBias = m_isMipmap && pick(4) == 0 ? 0.625F : 0;
    }

    std::string description() const {
        const oroTextureDesc& s = m_sampling;
        return concat("shape ", m_shape, " call ", m_call, " size ", m_extent.width, 'x', m_extent.height, 'x',
                      m_extent.depth, " kind ", m_channels.f, " bits ", m_channels.x, " bytes ", m_texelBytes,
                      " float ", int{m_isFloat}, " filter ", s.filterMode, " mipmap ", int{m_isMipmap}, " mipfilter ",
                      s.mipmapFilterMode, " normalised ", s.normalizedCoords, " srgb ", s.sRGB, " modes ",
                      s.addressMode[0], s.addressMode[1], s.addressMode[2]);
    }

    std::string describeSample(size_t value) const {
        const Request& r = m_requests.at(value / 4);
        std::ostringstream text;
        text << " channel " << value % 4 << " at " << r.x << ' ' << r.y << ' ' << r.z << " index " << r.index << " lod "
             << r.lod << " gradients " << r.dx[0] << ' ' << r.dx[1] << ' ' << r.dy[1] << " bias "
             << m_sampling.mipmapLevelBias << " clamps " << m_sampling.minMipmapLevelClamp << ' '
             << m_sampling.maxMipmapLevelClamp << " border " << m_sampling.borderColor[value % 4];
        return text.str();
    }

    bool takesGradientsOnACube() const { return m_call == Grad && (m_shape == Cube || m_shape == CubeLayered); }

    /// An H100 reads a line as a plane, so that a border for y shows in it.
    bool differsOnAmd() const { return m_shape == Line && m_sampling.addressMode[1] == oroAddressModeBorder; }

    /// Whether it has anything that the support table says HIP 6 lacks.
    bool mayBeBeyondHip() const {
        const oroTextureDesc& s = m_sampling;
        const auto* const end = s.addressMode + (m_shape == Volume ? 3 : m_extent.height != 0 ? 2 : 1);
        const bool hasBorder = std::find(s.addressMode, end, oroAddressModeBorder) != end;
        const bool haveOneMode =
            std::equal(s.addressMode + 1, end, s.addressMode) || (s.normalizedCoords == 0 && !hasBorder);
        return m_isMipmap || (m_flags & oroArrayCubemap) != 0 || !haveOneMode || (hasBorder && s.borderColor[0] != 0) ||
               (s.sRGB != 0 && m_channels.w == 0) || (m_extent.depth != 0 && s.filterMode == oroFilterModeLinear);
    }

    /// A filter's weights have 8 bits, and neighbouring texels differ by up to 2.
    double tolerance() const { return m_isFloat ? 2.0 / 256 : 0; }

    /// Empty if the device does not support this texture.
    std::vector<double> sample(const Oro::Kernel& kernel) {
        oroResourceDesc resource{};
        oroTextureObject_t texture = nullptr;
        std::vector<double> values;
        oroError_t error = m_shape >= Pitched ? makeMemory(resource) : makeArray(resource);
        if (error == oroSuccess) error = oroCreateTextureObject(&texture, &resource, &m_sampling, nullptr);
        if (error != oroErrorNotSupported) {
            EXPECT_ORO(error) << description();
        }
        if (error == oroSuccess) {
            const Oro::Buffer<Request> requests(m_requests = makeRequests());
            const Oro::Buffer<double> out(4 * kSamples);
            kernel(1, kSamples, nullptr, out, requests, texture, int{m_shape}, int{m_call}, int{m_isFloat});
            values = out.download();
            EXPECT_ORO(oroDestroyTextureObject(texture));
        }
        if (m_shape < Pitched) {
            EXPECT_ORO(m_isMipmap ? oroFreeMipmappedArray(resource.res.mipmap.mipmap)
                                  : oroFreeArray(resource.res.array.array));
        }
        return values;
    }

private:
    unsigned pick(unsigned count) { return static_cast<unsigned>(m_random() % count); }

    // In steps that a float holds exactly, so that every compiler gives the same.
    float between(int low, int high) {
        return static_cast<float>(low) + static_cast<float>(pick(4096 * (high - low))) / 4096;
    }

    std::vector<char> makeTexels(size_t count) {
        std::vector<char> bytes(count * m_texelBytes);
        const auto size = static_cast<size_t>(m_channels.x / 8);
        for (size_t at = 0; at < bytes.size(); at += size) {
            auto bits = static_cast<uint32_t>(m_random());
            // Floats lie between -1 and 1.
            if (m_channels.f == oroChannelFormatKindFloat)
                bits = size == 2 ? (bits & 0x8fffU) + 0x2c00 : (bits & 0x81ffffffU) + 0x3d800000;
            std::memcpy(&bytes[at], &bits, size);
        }
        return bytes;
    }

    oroError_t makeMemory(oroResourceDesc& resource) {
        constexpr size_t kPitch = 512;
        m_memory = Oro::Buffer<char>(makeTexels(kPitch / m_texelBytes * (m_extent.height + 1)));
        resource.resType = m_shape == Linear ? oroResourceTypeLinear : oroResourceTypePitch2D;
        if (m_shape == Linear)
            resource.res.linear = {m_memory.data(), m_channels, m_extent.width * m_texelBytes};
        else
            resource.res.pitch2D = {m_memory.data(), m_channels, m_extent.width, m_extent.height, kPitch};
        return oroSuccess;
    }

    oroError_t makeArray(oroResourceDesc& resource) {
        const unsigned levels = !m_isMipmap ? 1 : m_extent.width < 4 ? 2 : 3;
        resource.resType = m_isMipmap ? oroResourceTypeMipmappedArray : oroResourceTypeArray;
        if (const oroError_t error =
                m_isMipmap
                    ? oroMallocMipmappedArray(&resource.res.mipmap.mipmap, &m_channels, m_extent, levels, m_flags)
                    : oroMalloc3DArray(&resource.res.array.array, &m_channels, m_extent, m_flags))
            return error;
        for (unsigned level = 0; level < levels; ++level) {
            const auto halved = [](size_t size, unsigned times) { return std::max<size_t>(size >> times, 1); };
            oroMemcpy3DParms copy{};
            copy.extent = {halved(m_extent.width, level), halved(m_extent.height, level),
                           halved(m_extent.depth, m_shape == Volume ? level : 0)};
            std::vector<char> texels = makeTexels(copy.extent.width * copy.extent.height * copy.extent.depth);
            copy.srcPtr = {texels.data(), copy.extent.width * m_texelBytes, copy.extent.width, copy.extent.height};
            copy.dstArray = m_isMipmap ? fetch(oroGetMipmappedArrayLevel, resource.res.mipmap.mipmap, level)
                                       : resource.res.array.array;
            copy.kind = oroMemcpyHostToDevice;
            if (const oroError_t error = oroMemcpy3D(&copy)) return error;
        }
        return oroSuccess;
    }

    std::vector<Request> makeRequests() {
        std::vector<Request> requests(kSamples);
        for (Request& r : requests) {
            const bool isCube = m_shape == Cube || m_shape == CubeLayered, mayLeave = pick(2) == 0;
            const auto place = [&](size_t size) {
                const float share = isCube ? between(-1, 1) : mayLeave ? between(-1, 2) : between(0, 1);
                return m_sampling.normalizedCoords != 0 ? share : share * static_cast<float>(size);
            };
            r.x = place(m_extent.width);
            r.y = place(m_extent.height);
            r.z = place(m_extent.depth);
            r.lod = between(-1, 7) / 2;
            r.dx[0] = between(0, 4) / 8;
            if (pick(2) == 0) r.dy[1] = between(0, 4) / 8;
            if (pick(4) == 0) r.dx[1] = between(-2, 2) / 8;
            r.index = m_call == Gather
                          ? static_cast<int>(pick(static_cast<unsigned>(m_texelBytes * 8) / m_channels.x))
                          : static_cast<int>(pick(m_shape == Linear ? 16 : 6)) - (m_shape == Linear ? 1 : 0);
        }
        return requests;
    }

    std::mt19937 m_random;
    const Shape m_shape;
    Call m_call;
    oroChannelFormatDesc m_channels{};
    size_t m_texelBytes;
    oroExtent m_extent{};
    unsigned m_flags;
    bool m_isMipmap, m_isFloat;
    oroTextureDesc m_sampling{};
    Oro::Buffer<char> m_memory;
    std::vector<Request> m_requests;
};

using Sampling = OnDevice;

TEST_P(Sampling, AgreesWithAnH100) {
    REQUIRE_ATTRIBUTE(ImageSupport);
    const Oro::Kernel kernel = compile(kSource, "k");
    if (const std::string path = platform::variable("ORO_TEST_RECORD"); !path.empty()) {
        std::ofstream file(path);
        for (int seed = 0; seed < numbersIn(platform::variable("ORO_TEST_TEXTURES")).at(0); ++seed) {
            RandomTexture texture(seed);
            file << seed << ':';
            file.precision(10);
            for (const double value : texture.sample(kernel)) file << ' ' << value;
            file << std::endl;
        }
        GTEST_SKIP() << "the values were recorded, not compared";
    }
    if (!isSoftware() && !isCuda()) GTEST_SKIP() << "AMD's texture unit has rules of its own";
    const std::string other = platform::variable("ORO_TEST_RECORDED");
    std::ifstream file(other.empty() ? sourceFile("UnitTest/conformance/sampling_h100.txt") : other);
    uint32_t seed = 0, refused = 0, cubeGradients = 0, cubeMisses = 0;
    for (std::string line; std::getline(file, line); ++seed) {
        RandomTexture texture(seed);
        std::istringstream numbers(line.substr(line.find(':') + 1));
        const std::vector<double> expected(std::istream_iterator<double>(numbers), {});
        const std::vector<double> actual = texture.sample(kernel);
        if (actual.empty() && isSimulated()) {
            EXPECT_TRUE(texture.mayBeBeyondHip()) << texture.description();
            ++refused;
            continue;
        }
        ASSERT_EQ(actual.size(), expected.size()) << texture.description();
        for (size_t i = 0; i < actual.size(); ++i) {
            if (texture.takesGradientsOnACube()) {
                ++cubeGradients;
                cubeMisses += std::fabs(actual[i] - expected[i]) > texture.tolerance() ? 1 : 0;
            } else if (!isSimulated() || !texture.differsOnAmd()) {
                EXPECT_NEAR(actual[i], expected[i], texture.tolerance())
                    << "seed " << seed << ' ' << texture.description() << texture.describeSample(i);
            }
        }
    }
    // A gradient that crosses a cube's corner may choose another level.
    EXPECT_LT(cubeMisses, isSimulated() ? 1 : cubeGradients / 25); // HIP has no cubemaps
    EXPECT_GE(seed, 300U);
    EXPECT_GE(seed - refused, 80U);
    RecordProperty("Textures", static_cast<int>(seed - refused));
}

DEVICE_SUITE(Sampling);

} // namespace
} // namespace orochi::test
