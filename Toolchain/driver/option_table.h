// The options of nvcc and hipcc, and ours.
#pragma once

#include "request.h"

namespace orochi::toolchain {

struct Option {
    enum class Form {
        Flag,
        Value,  ///< -arch=sm_80 or -arch sm_80
        Joined, ///< also -Ifolder
        Family, ///< any word that begins so, which is itself the value
    };

    std::string_view names; ///< parted by blanks
    Form form;
    void (*apply)(Request& request, const std::string& value);
};

const std::vector<Option>& optionTable();

} // namespace orochi::toolchain
