// Finds the header that an include names. docs/reference/device-code.md gives the order.
#pragma once

#include "../job.h"
#include "scanner.h"

#include <map>

namespace orochi::compile {

enum class HeaderSet {
    BuiltInFirst,
    ToolkitFirst, ///< NVIDIA's headers replace the built-in ones that have the same names
    Plain         ///< what is not the user's is left to the compiler
};

struct Location {
    enum class Owner { User, Orochi, Toolkit, Cccl };
    Owner owner = Owner::User;
    std::string path;
    std::string_view bytes;
    std::pair<uint64_t, uint64_t> identity; ///< of a file; zero for text in memory
    size_t nextPlace = 0;                   ///< where its #include_next starts

    bool isFile() const { return identity != std::pair<uint64_t, uint64_t>(); }
};

class HeaderSearch {
public:
    HeaderSearch(const Job& job, HeaderSet set, Prober& prober);

    oroError_t find(std::optional<Location>& found, const HeaderName& header, const Location& includer, bool isNext);

private:
    struct Place {
        enum class Kind { Folder, QuoteFolder, Beside, BuiltIns, EarlyToolkit, Toolkit, Libraries, Cccl };
        Kind kind;
        std::string folder;
    };

    oroError_t findIn(std::optional<Location>& found, const Place& place, const HeaderName& header,
                      const Location& includer);
    oroError_t findFile(std::optional<Location>& found, const std::string& path, Location::Owner owner);
    oroError_t findInToolkit(std::optional<Location>& found, const std::string& name);
    oroError_t findInCccl(std::optional<Location>& found, const std::string& name);
    oroError_t findBuiltIn(std::optional<Location>& found, const std::string& path);
    std::optional<Location> findInMemory(const HeaderName& header, const Location& includer) const;

    const Job& m_job;
    const HeaderSet m_set;
    Prober& m_prober;
    std::vector<Place> m_places;
    std::map<std::string, std::string_view> m_inMemory;
    std::optional<std::vector<std::string>> m_toolkit;
    std::optional<std::string> m_cccl;
};

} // namespace orochi::compile
