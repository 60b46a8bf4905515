# Builds for ARM64 Linux with Debian's cross compiler. The environment's SATIN_ARM64_PREFIX has the OpenCL loader and GoogleTest.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_PREFIX_PATH $ENV{SATIN_ARM64_PREFIX})
