// The short names of types that nvcc and hipcc have from the system's headers.
#pragma once

typedef unsigned char uchar, u_char;
typedef unsigned short ushort, u_short;
typedef unsigned uint, u_int;
typedef unsigned long ulong, u_long;
typedef decltype(static_cast<char*>(nullptr) - static_cast<char*>(nullptr)) ssize_t;
