-- Projects written for AMD's Orochi include this, and test the macro. The CUDA backend is there with or without it.
defines { "OROCHI_ENABLE_CUEW" }
