// The live objects of one kind, so that a stale handle is an error and not a crash.
#pragma once

#include "status.h"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace orochi::host {

template <class T>
class Handles {
public:
    explicit Handles(const char* kind) : m_kind(kind) {}

    T* add(const std::shared_ptr<T>& object) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_objects[object.get()] = object;
        return object.get();
    }

    /// Null if there is none.
    std::shared_ptr<T> find(const void* handle) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const auto found = m_objects.find(handle);
        return found == m_objects.end() ? nullptr : found->second;
    }

    hipError_t get(std::shared_ptr<T>& object, const void* handle) {
        object = find(handle);
        return object ? hipSuccess : failWith(hipErrorInvalidHandle, concat("the ", m_kind, " does not exist"));
    }

    /// The object lives on while queued work holds it.
    hipError_t remove(const void* handle) {
        std::shared_ptr<T> object;
        ORO_TRY(get(object, handle));
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_objects.erase(handle);
        return hipSuccess;
    }

private:
    const char* m_kind;
    std::mutex m_mutex;
    std::unordered_map<const void*, std::shared_ptr<T>> m_objects;
};

} // namespace orochi::host
