// Finds, in a bundle that any release has written, the programs that serve today's variants.
#pragma once

#include "../common/kernel_store.h"

#include <map>

namespace orochi::primitives {

/// What a program's name in a bundle says.
struct StoredVariant {
    std::string name, label;
    Shape shape;
    unsigned sharedBytes = 0, revision = 0;

    static std::optional<StoredVariant> parse(const std::string& name);
};

class StoredBundle final : public Bundle {
public:
    explicit StoredBundle(std::string_view bytes) : m_bytes(bytes) {}

    std::optional<Prebuilt> find(const Variant& wanted, Demands demands, const std::string& target,
                                 unsigned sharedLimit) override;
    bool hasPlainKernels(const std::string& target) override { return programsFor(target).hasRevision2; }

private:
    struct Programs {
        std::vector<StoredVariant> all;
        bool hasRevision2 = false;
    };

    const Programs& programsFor(const std::string& target);
    std::optional<Prebuilt> findExactly(const Variant& wanted, Demands demands, const std::string& target,
                                        unsigned sharedLimit, unsigned latestRevision);

    std::string m_bytes;
    std::map<std::string, Programs> m_byTarget;
};

} // namespace orochi::primitives
