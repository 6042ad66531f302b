#pragma once

#include <string>

/// The text without the user's home folder and name.
std::string redact(std::string text);
