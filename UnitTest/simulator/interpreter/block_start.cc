#include "block_start.h"

#include "../gpu/code_object.h"
#include "../gpu/settings.h"
#include "../instructions/float_mode.h"

#include <utility>

namespace simulator {
namespace {

constexpr u8 kJunk = 0xcd; // what registers, shared and private memory start with

// The descriptor says which values the kernel wants, and they come in a fixed order.
void giveUserScalars(Wave& wave, const KernelDescriptor& kernel, const Dispatch& dispatch) {
    unsigned at = 0;
    const auto give = [&](unsigned property, u64 value, unsigned words = 2) {
        if (bitField(kernel.properties, property, 1) == 0) return;
        wave.setScalar(at, value, words == 2);
        at += words;
    };
    give(0, 0);
    give(0, u64{1} << 55); // with the line above: the buffer of private memory, which has a part for each lane
    give(1, addressOf(&dispatch.packet));
    give(2, dispatch.queue);
    give(3, addressOf(dispatch.packet.kernarg_address));
    give(4, dispatch.number);
    give(5, 0); // where flat addresses find private memory
    give(6, dispatch.packet.private_segment_size, 1);
    if (const unsigned words = kernel.preloadedArguments & 127U; words != 0) {
        const auto* arguments = static_cast<const u32*>(dispatch.packet.kernarg_address);
        std::copy_n(arguments + (kernel.preloadedArguments >> 7U), words, &wave.s[at]);
        wave.pc += 256; // past the code for firmware that cannot preload
    }
}

void giveSystemScalars(Wave& wave, const KernelDescriptor& kernel, const Dim3& id) {
    unsigned at = bitField(kernel.resources2, 1, 5);
    for (unsigned axis = 0; axis < 3; ++axis)
        if (bitField(kernel.resources2, 7 + axis, 1) != 0) wave.s[at++] = id[axis];
    if (bitField(kernel.resources2, 10, 1) != 0) throw Stop{"the register with a block's details is not known"};
    if (bitField(kernel.resources2, 0, 1) != 0) wave.s[at] = 0; // the wave's offset in private memory
    if (target().generation < 12) return;
    wave.s[kTrapTemporary + 9] = id[0];
    wave.s[kTrapTemporary + 7] = id[1] | id[2] << 16;
    wave.s[kTrapTemporary + 8] = wave.number << 25;
}

void giveVectors(Wave& wave, const KernelDescriptor& kernel, const Dim3& size) {
    const unsigned granule = target().isCdna() || wave.lanes == 32 ? 8 : 4;
    const unsigned total = granule * (bitField(kernel.resources1, 0, 6) + 1);
    wave.vectorCount = std::min(total, target().isCdna() ? 4 * (bitField(kernel.resources3, 0, 6) + 1) : kAccumulators);
    wave.accumulatorCount = std::min(total - wave.vectorCount, kAccumulators);
    if (!wave.v) wave.v.reset(new Register[kVectorRegisters]); // not cleared, so that unused ones cost no memory
    std::memset(&wave.v[0], kJunk, wave.vectorCount * sizeof(Register));
    std::memset(&wave.v[kAccumulators], kJunk, wave.accumulatorCount * sizeof(Register));

    const unsigned axes = bitField(kernel.resources2, 11, 2) + 1, first = wave.number * wave.lanes;
    Dim3 thread = {first % size[0], first / size[0] % size[1], first / size[0] / size[1]};
    forLanes(wave.exec(), [&](unsigned lane) {
        if (target().packsThreadIds)
            wave.v[0][lane] = u32((thread[0] | thread[1] << 10 | thread[2] << 20) & lowBits(10 * axes));
        else
            for (unsigned axis = 0; axis < axes; ++axis) wave.v[axis][lane] = thread[axis];
        if (++thread[0] == size[0]) thread[0] = 0, ++thread[1];
        if (thread[1] == size[1]) thread[1] = 0, ++thread[2];
    });
}

// gfx12 has no bits for the IEEE and DX10 modes.
u32 firstMode(const KernelDescriptor& kernel) {
    const u32 flags = bitField(kernel.resources1, 21, 1) << 8 | bitField(kernel.resources1, 23, 1) << 9;
    return bitField(kernel.resources1, 12, 8) | (target().generation < 12 ? flags : 0) |
           bitField(kernel.resources1, 26, 1) << 23;
}

} // namespace

void startBlock(Block& block, const Dim3& id, const Dispatch& dispatch, Grid& grid) {
    const hsa_kernel_dispatch_packet_t& packet = dispatch.packet;
    const KernelDescriptor& kernel = *objectAt<KernelDescriptor>(packet.kernel_object);
    const Dim3 whole = {packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z};
    const Dim3 threads = {packet.grid_size_x, packet.grid_size_y, packet.grid_size_z};
    for (unsigned axis = 0; axis < 3; ++axis)
        block.size[axis] = std::min(whole[axis], threads[axis] - id[axis] * whole[axis]);
    const unsigned count = block.size[0] * block.size[1] * block.size[2], lanes = kernel.waveSize();
    block.id = id;
    block.shared.assign(packet.group_segment_size, kJunk);
    block.liveWaves = (count + lanes - 1) / lanes;
    block.barrierArrivals = 0;
    block.waves.resize(block.liveWaves);
    for (unsigned number = 0; number < block.liveWaves; ++number) {
        Wave& wave = block.waves[number];
        Wave ended = std::exchange(wave, Wave());
        wave.v = std::move(ended.v);
        wave.scratch = std::move(ended.scratch);
        wave.lanes = lanes;
        wave.number = number;
        wave.block = &block;
        wave.grid = &grid;
        wave.pc = packet.kernel_object + u64(kernel.entry);
        setMode(wave, firstMode(kernel));
        wave.scratchPerLane = (packet.private_segment_size + 15) / 16 * 16;
        wave.scratch.assign(size_t{wave.scratchPerLane} * lanes, kJunk);
        std::memset(wave.s.data(), kJunk, (kVcc + 2) * sizeof(u32));
        wave.setMask(kExec, lowBits(std::min(lanes, count - number * lanes)));
        giveUserScalars(wave, kernel, dispatch);
        giveSystemScalars(wave, kernel, id);
        giveVectors(wave, kernel, block.size);
    }
}

} // namespace simulator
