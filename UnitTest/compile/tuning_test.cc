// The primitives' tile shapes, for GPUs that are not here.
#include "../support/support.h"

#include <ParallelPrimitives/common/algorithms.h>
#include <ParallelPrimitives/sort/sorting.h>

#include <random>
#include <set>

namespace orochi::test {
namespace {

using primitives::DeviceLimits;
using primitives::Tuning;
using primitives::Variant;

std::vector<Variant> variantsOf(const Tuning& tuning) {
    std::vector<Variant> variants;
    for (const primitives::Algorithm* algorithm : primitives::kAlgorithms) algorithm->listBuiltIns(variants, tuning);
    return variants;
}

std::string largestSorts(const DeviceLimits& limits, unsigned budget = 0) {
    std::vector<std::string> shapes;
    for (const oroDataType key : {oroDataTypeUint32, oroDataTypeUint64})
        for (const unsigned valueSize : {0U, 4U}) {
            const primitives::Shape shape =
                sortVariant(tuningFor(limits, budget), 1U << 28U, primitives::kNumbers[key], valueSize, true).shape;
            shapes.push_back(concat(shape.threads, 'x', shape.items));
        }
    return join(shapes, " ");
}

TEST(Tunings, FillTheSharedMemoryOfEachFamily) {
    using primitives::typicalLimitsOf;
    for (const char* target : {"sm_90", "sm_90a", "sm_100"})
        EXPECT_EQ(largestSorts(typicalLimitsOf(target)), "512x63 512x53 512x33 512x33") << target;
    for (const char* target : {"sm_86", "sm_89", "sm_120", "compute_86"})
        EXPECT_EQ(largestSorts(typicalLimitsOf(target)), "512x35 512x23 512x17 512x13") << target;
    for (const char* target : {"sm_75", "gfx1030", "gfx1201"})
        EXPECT_EQ(largestSorts(typicalLimitsOf(target)), "256x43 256x29 256x21 256x17") << target;
    for (const char* target : {"gfx90a:xnack-", "gfx942"})
        EXPECT_EQ(largestSorts(typicalLimitsOf(target)), "512x17 512x11 512x7 512x7") << target;
    EXPECT_EQ(largestSorts(typicalLimitsOf("sm_90"), 65536), "256x43 256x29 256x21 256x17");
}

// A unit of CDNA has four SIMDs with waves of 64. One of RDNA has as many with waves of 32, and twice the shared
// memory.
TEST(Tunings, LeaveRoomInSharedMemoryForTwoWavesOnASimdOfAmds) {
    for (const char* target : {"gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100"}) {
        const DeviceLimits limits = primitives::typicalLimitsOf(target);
        const bool isCdna = startsWith(target, "gfx9");
        for (const Variant& variant : variantsOf(tuningFor(limits))) {
            const unsigned blocks = limits.sharedPerUnit * (isCdna ? 1 : 2) / (variant.sharedBytes + 1024);
            EXPECT_GE(blocks * variant.shape.threads / (isCdna ? 64 : 32), 8U) << variant.name() << " on " << target;
        }
    }
}

TEST(Tunings, GiveASelectionFewerThreadsBeforeHalvingTheirItems) {
    const auto selectionOn = [](const char* target) {
        const primitives::Shape shape = tuningFor(primitives::typicalLimitsOf(target)).select;
        return concat(shape.threads, 'x', shape.items);
    };
    EXPECT_EQ(selectionOn("sm_86"), "512x24");
    EXPECT_EQ(selectionOn("sm_75"), "256x28");
}

TEST(Tunings, KeepSmallerTilesWhileLargerOnesSaveNoRound) {
    DeviceLimits limits = primitives::typicalLimitsOf("sm_90");
    const auto itemsFor = [&](uint64_t count) {
        return sortVariant(tuningFor(limits), count, primitives::kNumbers[oroDataTypeUint32], 4, true).shape.items;
    };
    constexpr uint64_t kRow = uint64_t{132} * 512;
    EXPECT_EQ(itemsFor(17 * kRow), 17U);
    EXPECT_EQ(itemsFor(17 * kRow + 1), 33U);
    EXPECT_EQ(itemsFor(33 * kRow), 33U);
    EXPECT_EQ(itemsFor(33 * kRow + 1), 53U);
    EXPECT_EQ(itemsFor(53 * kRow + 1), 33U) << "both take two rounds";
    EXPECT_EQ(itemsFor(66 * kRow + 1), 53U);
    limits.computeUnits = 148;
    EXPECT_EQ(itemsFor(33 * kRow + 1), 33U);
}

TEST(Tunings, FollowWhatAnUnknownDeviceReports) {
    DeviceLimits limits = primitives::typicalLimitsOf("sm_86");
    limits.target = "sm_990";
    EXPECT_EQ(largestSorts(limits), "512x35 512x23 512x17 512x13");
    limits.target = "sm_107"; // a tuned family's name, with less than its shapes need
    EXPECT_EQ(largestSorts(limits), "512x35 512x23 512x17 512x13");
    const Tuning before = tuningFor(limits);
    limits.computeUnits *= 2;
    EXPECT_EQ(tuningFor(limits).sortTiers[0].mostItems, 2 * before.sortTiers[0].mostItems);
    limits.cacheBytes = 48U << 20U;
    EXPECT_EQ(tuningFor(limits).sortTiers[2].shapes.keys32.prefetch, 1U);
    EXPECT_EQ(before.sortTiers[2].shapes.keys32.prefetch, 0U) << "a round's keys would fill that cache";
    limits.cacheBytes = 0;
    EXPECT_NE(before.scan.prefetch, 0U);
    EXPECT_EQ(tuningFor(limits).scan.prefetch, 0U);
    limits.registersPerBlock /= 2;
    EXPECT_TEXT(largestSorts(limits), "256x63");
    limits.sharedPerBlock = 1; // loading the kernel then says what is wrong
    EXPECT_TEXT(largestSorts(limits), "256x27");
}

TEST(Tunings, StayWithinAnyLimitsAndBudget) {
    std::mt19937 random(14); // NOLINT(cert-msc32-c, cert-msc51-cpp)
    const auto between = [&](unsigned least, unsigned most) {
        return std::uniform_int_distribution(least, most)(random);
    };
    for (int round = 0; round < 60; ++round) {
        const unsigned shared = round < 2 ? primitives::kLeastBudget : between(48, 300) * 1024;
        const DeviceLimits limits = {round == 0 ? "host32" : "sm_990",
                                     shared,
                                     shared * between(1, 2),
                                     32768 * between(1, 4),
                                     512 * between(2, 4),
                                     between(1, 400),
                                     between(0, 1U << 28U)};
        const unsigned budget = round % 2 == 0 ? 0 : between(primitives::kLeastBudget, 2 * shared);
        SCOPED_TRACE(concat(shared, " bytes, and a budget of ", budget));
        for (const Variant& variant : variantsOf(tuningFor(limits, budget))) {
            const primitives::Shape& shape = variant.shape;
            if (primitives::fitsWithin(budget != 0 ? std::min(budget, shared) : shared, variant.sharedBytes) &&
                shape.tile() != 0 && shape.tile() < 65536 && shape.blocksPerUnit != 0)
                continue;
            FAIL() << variant.name();
        }
    }
}

// Code for sm_80 also runs on sm_86, which has less shared memory, and any program may set a budget.
TEST(Tunings, ABundleHasEveryPrimitiveWithinTheLeastBudget) {
    for (const char* target : {"sm_80", "sm_90", "compute_70", "gfx950"}) {
        std::set<std::string> all, small;
        for (const Variant& variant : primitives::builtInVariants(target)) {
            all.insert(variant.label());
            if (primitives::fitsWithin(primitives::kLeastBudget, variant.sharedBytes)) small.insert(variant.label());
        }
        EXPECT_EQ(small, all) << target;
    }
}

TEST(Tunings, CanBeForcedToASmallerDevice) {
    const auto forced = [](const char* target) {
        platform::setVariable("ORO_PRIMITIVES_LIMITS", target);
        DeviceLimits limits = primitives::typicalLimitsOf("sm_80");
        const oroError_t error = applyForcedLimits(limits);
        platform::setVariable("ORO_PRIMITIVES_LIMITS", nullptr);
        return error == oroSuccess ? largestSorts(limits) : lastMessage();
    };
    EXPECT_EQ(forced(" \"gfx1100\" "), "256x43 256x29 256x21 256x17");
    EXPECT_EQ(forced(" "), largestSorts(primitives::typicalLimitsOf("sm_80")));
    EXPECT_TEXT(forced("sm_90"), "but this device's have only 166912");
    EXPECT_TEXT(forced("99K"), "not a target such as sm_86");
}

} // namespace
} // namespace orochi::test
