#pragma once

#include <chrono>
#include <vector>

/// Times the host, from a start to each later split.
class Stopwatch {
public:
    /// Starts at once.
    Stopwatch() { start(); }

    /// As start.
    void init() { start(); }

    /// Forgets the splits and starts again.
    void start() { m_marks.assign(1, Clock::now()); }

    /// Ends one interval and begins the next.
    void split() { m_marks.push_back(Clock::now()); }

    /// As split.
    void stop() { split(); }

    /// Milliseconds since the start.
    float getCurrent() const { return between(m_marks.front(), Clock::now()); }

    /// Milliseconds in the first interval, or 0 before it has ended.
    float getMs() const { return interval(0); }

    /// Milliseconds in each interval, and 0 for those beyond the last.
    void getMs(float* times, int capacity) const {
        for (int i = 0; i < capacity; ++i) times[i] = interval(static_cast<size_t>(i));
    }

private:
    using Clock = std::chrono::steady_clock;

    static float between(Clock::time_point from, Clock::time_point to) {
        return std::chrono::duration<float, std::milli>(to - from).count();
    }
    float interval(size_t i) const { return i + 1 < m_marks.size() ? between(m_marks[i], m_marks[i + 1]) : 0; }

    std::vector<Clock::time_point> m_marks;
};
