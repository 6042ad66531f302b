// The clock of hiprtc 5.7 uses an instruction that gfx11 does not have. This is read before hiprtc's own header.
#if HIP_VERSION_MAJOR < 6 && defined(__GFX11__)
#define __builtin_amdgcn_s_memtime __builtin_readcyclecounter
#endif
