#pragma once

#include "../../platform/hash.h"

#include <condition_variable>
#include <mutex>
#include <set>

namespace orochi::compile {

/// Lets one thread at a time work on a key, while other keys go on.
class SingleFlight {
public:
    class Turn {
    public:
        Turn(SingleFlight& flights, const Digest& key) : m_flights(flights), m_key(key) {
            std::unique_lock<std::mutex> lock(flights.m_mutex);
            flights.m_ended.wait(lock, [&] { return flights.m_busy.insert(key).second; });
        }

        ~Turn() {
            const std::lock_guard<std::mutex> lock(m_flights.m_mutex);
            m_flights.m_busy.erase(m_key);
            m_flights.m_ended.notify_all();
        }

        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

    private:
        SingleFlight& m_flights;
        Digest m_key;
    };

private:
    std::mutex m_mutex;
    std::condition_variable m_ended;
    std::set<Digest> m_busy;
};

} // namespace orochi::compile
