// A map from handles or addresses. All share one instantiation of std::map, since each would add about a tenth of a
// second and 2 kB to every client's build.
#pragma once

#include <map>
#include <memory>

namespace orochi {

class UntypedMap {
public:
    bool empty() const { return m_entries.empty(); }
    size_t size() const { return m_entries.size(); }
    bool contains(const void* key) const { return findValue(key) != nullptr; }
    bool erase(const void* key);

protected:
    using Owned = std::unique_ptr<void, void (*)(void*)>;

    void* findValue(const void* key) const;
    void* insert(const void* key, Owned value);
    Owned extract(const void* key);

    std::map<const void*, Owned> m_entries;
};

/// A value stays at its address until it is erased.
template <class Handle, class Value>
class HandleMap : public UntypedMap {
public:
    Value* find(Handle key) const { return static_cast<Value*>(findValue(key)); }

    Value& operator[](Handle key) {
        if (Value* const known = find(key)) return *known;
        return *static_cast<Value*>(insert(key, Owned(new Value(), [](void* v) { delete static_cast<Value*>(v); })));
    }

    /// Moves a value out of the map. False if there is none.
    bool take(Handle key, Value& value) {
        const Owned taken = extract(key);
        if (taken) value = std::move(*static_cast<Value*>(taken.get()));
        return taken != nullptr;
    }

    /// `visit` gets a key and its value, which it may erase.
    template <class Visit>
    void forEach(Visit visit) const {
        for (auto next = m_entries.begin(); next != m_entries.end();) {
            const auto& [key, value] = *next++;
            visit(static_cast<Handle>(const_cast<void*>(key)), *static_cast<Value*>(value.get()));
        }
    }
};

} // namespace orochi
