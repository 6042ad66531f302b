name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        stages: [style premake includes compilers, test docs tidy consumers, asan tsan, windows arm]
    defaults:
      run:
        shell: bash -leo pipefail {0}
    steps:
      - run: apt-get update && apt-get install -y git curl bzip2 ca-certificates
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: cuda
          create-args: -c conda-forge cuda-version=13.0 cuda-nvcc-tools cuda-nvcc-impl cuda-nvrtc-dev cuda-cudart-dev cuda-driver-dev cuda-profiler-api
      - env:
          STAGES: ${{ matrix.stages }}
        run: |
          git config --global --add safe.directory '*'
          ln -s "$CONDA_PREFIX/targets/x86_64-linux" /usr/local/cuda
          .ci/run "$STAGES"

  msvc:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: cmake --workflow --preset test
