#!/usr/bin/env python3
"""Loads plugin.cpp's library into a process of PyTorch and CuPy, and hands its memory and stream to NCCL.

It needs an NVIDIA GPU. Usage: run.py build/test/lib/libPyTorchPlugin.so
"""

import ctypes
import sys
from ctypes import c_bool, c_float, c_int, c_size_t, c_void_p

import cupy  # type: ignore[import-not-found]
import torch  # type: ignore[import-not-found]

NCCL_FLOAT, NCCL_SUM = 7, 0
COUNT = 3_000_000


def in_pytorch(plugin: ctypes.CDLL) -> bool:
    stream = torch.cuda.Stream()
    with torch.cuda.stream(stream):
        values = torch.randn(COUNT, device="cuda")
        expected = values.sort().values * 2
        ran = plugin.sortAndScale(values.data_ptr(), COUNT, 2, stream.cuda_stream)
        return bool(ran and torch.equal(values, expected))


def in_pytorch_graph(plugin: ctypes.CDLL) -> bool:
    values, graph = torch.zeros(COUNT, device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        ran = plugin.sortAndScale(values.data_ptr(), COUNT, 4, torch.cuda.current_stream().cuda_stream)
    expected = values.normal_().sort().values * 4
    graph.replay()
    return bool(ran and torch.equal(values, expected))


def in_cupy(plugin: ctypes.CDLL) -> bool:
    with cupy.cuda.Stream(non_blocking=True) as stream:
        values = cupy.asarray(torch.randn(COUNT).numpy())
        expected = sorted((values.get() * 2).tolist())
        ran = plugin.sortAndScale(values.data.ptr, COUNT, 2, stream.ptr)
        return bool(ran and values.get().tolist() == expected)


def in_one_context(plugin: ctypes.CDLL) -> bool:
    return bool(plugin.currentContext() == cupy.cuda.driver.ctxGetCurrent())


def through_nccl(plugin: ctypes.CDLL) -> bool:
    nccl, group = ctypes.CDLL("libnccl.so.2"), c_void_p()
    nccl.ncclAllReduce.argtypes = [c_void_p, c_void_p, c_size_t, c_int, c_int, c_void_p, c_void_p]
    if nccl.ncclCommInitAll(ctypes.byref(group), 1, None) != 0:
        return False

    def all_reduce(source: int, target: int, count: int, stream: int) -> int:
        return int(nccl.ncclAllReduce(source, target, count, NCCL_FLOAT, NCCL_SUM, group, stream))

    is_right = plugin.copiesThrough(ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, c_void_p)(all_reduce))
    return bool(nccl.ncclCommDestroy(group) == 0 and is_right)


def main() -> int:
    plugin = ctypes.CDLL(sys.argv[1])
    plugin.sortAndScale.argtypes = [c_void_p, c_size_t, c_float, c_void_p]
    plugin.sortAndScale.restype = plugin.copiesThrough.restype = c_bool
    plugin.currentContext.restype = c_void_p
    failures = 0
    for check in (in_pytorch, in_cupy, in_one_context, through_nccl, in_pytorch_graph):
        is_right = check(plugin)
        print(f"{check.__name__}: {'right' if is_right else 'WRONG'}", flush=True)
        failures += not is_right
    return failures


if __name__ == "__main__":
    sys.exit(main())
