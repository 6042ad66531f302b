// All of CUB's interface that a kernel can call.
#pragma once

#include "block_histogram.h"
#include "block_radix_sort.h"
#include "block_reduce.h"
#include "block_scan.h"
#include "iterators.h"
#include "load_store.h"
#include "merge_sort.h"
#include "neighbours.h"
#include "warp.h"
