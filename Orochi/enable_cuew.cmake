# Projects written for AMD's Orochi include this, and test the macro. The CUDA backend is there with or without it.
add_compile_definitions(OROCHI_ENABLE_CUEW)
