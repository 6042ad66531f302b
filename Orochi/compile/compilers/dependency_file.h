// Has clang or the host's compiler list the files that it reads by itself, such as the machine's standard headers.
#pragma once

#include "../job.h"

namespace orochi::compile {

class DependencyFile {
public:
    DependencyFile();
    ~DependencyFile();
    DependencyFile(const DependencyFile&) = delete;
    DependencyFile& operator=(const DependencyFile&) = delete;

    const std::string& path() const { return m_path; }

    /// Returns false if the compiler wrote no list.
    bool watchListedFiles(Prober& prober) const;

private:
    std::string m_path;
};

} // namespace orochi::compile
