// Writes the program of a variant: its policy, and a kernel for each of its algorithm's function templates.
#pragma once

#include "variant.h"

#include <deque>

namespace orochi::primitives {

/// The name of the kernel that calls a function template.
std::string symbolOf(const char* kernel);

class VariantSource {
public:
    explicit VariantSource(const Variant& variant);
    VariantSource(const VariantSource&) = delete;
    VariantSource& operator=(const VariantSource&) = delete;

    const oroProgramDesc& desc() const { return m_desc; }

private:
    /// The user's text goes into a header of its own, so it cannot reach into ours, and messages name it.
    std::string included(const char* name, std::string_view text);
    std::string declare(const char* role, const char* header, const Type& type);
    std::string operations(const Variant& variant);

    std::string m_name, m_source;
    std::deque<std::string> m_texts;
    std::vector<const char*> m_headerNames, m_headers;
    oroProgramDesc m_desc = ORO_PROGRAM_DESC_INIT;
};

} // namespace orochi::primitives
