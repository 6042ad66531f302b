// One frame of the renderer: its memory, and the work that it puts into a stream.
#pragma once

#include "kernels/scene.h"

#include <Orochi/Kernel.h>
#include <ParallelPrimitives/Primitives.h>

class Frame {
public:
    static constexpr int kWidth = 800, kHeight = 450, kSpheres = 1800;

    /// Nothing here waits for the device, so all of it can be captured in a graph.
    void enqueue(const Oro::Program& program, oroStream_t stream) const {
        program.kernel("advance").forEach(1, stream, m_time, 0.1F);
        program.kernel("animate").forEach(kSpheres, stream, m_spheres, m_boxes, m_time, kSpheres);

        m_primitives.reduce(m_boxes, m_sceneBox, kMergeBoxes, kEmptyBox, stream);
        program.kernel("mortonCodes").forEach(kSpheres, stream, m_codes, m_spheres, m_sceneBox, kSpheres);
        m_primitives.sortIndices(m_codes, m_sortedCodes, m_order, {}, stream);
        program.kernel("linkNodes").forEach(kSpheres - 1, stream, m_nodes, m_parents, m_sortedCodes, kSpheres);
        m_arrivals.fillBytes(0, stream);
        program.kernel("fitBoxes")
            .forEach(kSpheres, stream, m_nodes, m_arrivals, m_parents, m_boxes, m_order, kSpheres);

        program.kernel("render").forEach({kWidth, kHeight}, stream, m_pixels, kWidth, kHeight, m_nodes, m_spheres);
        m_pixels.downloadAsync(m_picture, stream);
    }

    /// Three bytes for each pixel. Read them once the stream has been synchronised.
    const uint8_t* picture() const { return m_picture.data(); }

private:
    static constexpr Box kEmptyBox = {{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}};
    static inline const Oro::Expression kMergeBoxes =
        Oro::Expression("Box{{fminf(a.low[0], b.low[0]), fminf(a.low[1], b.low[1]), fminf(a.low[2], b.low[2])},"
                        "    {fmaxf(a.high[0], b.high[0]), fmaxf(a.high[1], b.high[1]), fmaxf(a.high[2], b.high[2])}}")
            .withSource("struct Box { float low[3], high[3]; };")
            .withInputType("Box");

    Oro::Primitives m_primitives;
    Oro::Buffer<float> m_time{std::vector<float>{0}};
    Oro::Buffer<Sphere> m_spheres{kSpheres};
    Oro::Buffer<Box> m_boxes{kSpheres}, m_sceneBox{1};
    Oro::Buffer<uint32_t> m_codes{kSpheres}, m_sortedCodes{kSpheres};
    Oro::Buffer<int> m_order{kSpheres}, m_arrivals{kSpheres - 1}, m_parents{2 * kSpheres - 1};
    Oro::Buffer<Node> m_nodes{2 * kSpheres - 1};
    Oro::Buffer<uint8_t> m_pixels{size_t{3} * kWidth * kHeight};
    Oro::PinnedBuffer<uint8_t> m_picture{m_pixels.size()};
};
