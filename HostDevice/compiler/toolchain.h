// The machine's C++ compiler, and a temporary folder for its files. Each call logs why it failed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orochi::host {

using Arguments = std::vector<std::string>;

class Toolchain {
public:
    explicit Toolchain(std::string& log);
    ~Toolchain();
    Toolchain(const Toolchain&) = delete;
    Toolchain& operator=(const Toolchain&) = delete;

    bool start();
    bool complain(const std::string& message);
    bool write(const std::filesystem::path& path, const std::string& text);
    bool read(const std::string& path, std::string& content);
    bool invoke(Arguments arguments);
    /// As invoke, but a failure is not logged.
    bool attempt(Arguments arguments);

    bool isClang() const;
    const std::string& folder() const { return m_folder; }

    bool keepsFolder = false;

private:
    std::string& m_log;
    const std::string m_compiler;
    std::string m_folder;
};

} // namespace orochi::host
