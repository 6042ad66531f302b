/* Linkage macros. Define ORO_SHARED when Orochi is a shared library; its CMake target does. */
#ifndef OROCHI_EXPORT_H
#define OROCHI_EXPORT_H

#if !defined(ORO_SHARED)
#define ORO_EXPORT
#elif !defined(_WIN32)
#define ORO_EXPORT __attribute__((visibility("default")))
#elif defined(ORO_BUILDING)
#define ORO_EXPORT __declspec(dllexport)
#else
#define ORO_EXPORT __declspec(dllimport)
#endif

/* The calling conventions of entry points and callbacks. 64-bit targets have only one. */
#define OROAPI
#define ORO_CB

#endif
