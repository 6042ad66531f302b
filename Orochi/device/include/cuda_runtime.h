// CUDA's runtime headers. Their device side needs no include.
