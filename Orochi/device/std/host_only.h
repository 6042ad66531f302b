// Standard headers that device code cannot use. A header that is shared with host code includes them for its
// prototypes, so their commonest classes are declared.
#pragma once

#include "cstddef.h"

namespace std {

namespace chrono {}

template <class T>
class allocator;
template <class T, class Allocator = allocator<T>>
class vector;
template <class Character>
struct char_traits;
template <class Character, class Traits = char_traits<Character>, class Allocator = allocator<Character>>
class basic_string;
using string = basic_string<char>;

template <class Character, class Traits>
class basic_istream;
template <class Character, class Traits>
class basic_ostream;
using istream = basic_istream<char, char_traits<char>>;
using ostream = basic_ostream<char, char_traits<char>>;

extern ostream cout, cerr;
ostream& endl(ostream&);

} // namespace std
