// Thrust's own, with the headers that programs get from its CUDA back end's sort.
#pragma once

#include_next <thrust/sort.h>

#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/sequence.h>
#include <thrust/transform_reduce.h>
