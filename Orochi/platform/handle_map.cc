#include "handle_map.h"

namespace orochi {

bool UntypedMap::erase(const void* key) { return extract(key) != nullptr; }

void* UntypedMap::findValue(const void* key) const {
    const auto found = m_entries.find(key);
    return found == m_entries.end() ? nullptr : found->second.get();
}

void* UntypedMap::insert(const void* key, Owned value) {
    return m_entries.emplace(key, std::move(value)).first->second.get();
}

UntypedMap::Owned UntypedMap::extract(const void* key) {
    const auto found = m_entries.find(key);
    if (found == m_entries.end()) return {nullptr, nullptr};
    Owned value = std::move(found->second);
    m_entries.erase(found);
    return value;
}

} // namespace orochi
