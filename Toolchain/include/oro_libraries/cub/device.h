// All of CUB's interface that host code calls.
#pragma once

#include "allocator.h"
#include "debug.h"
#include "for_each.h"
#include "histogram.h"
#include "reduce.h"
#include "scan.h"
#include "select.h"
#include "sort.h"
