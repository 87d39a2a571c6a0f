# meshoptimizer's codecs. They are C++, but allocate nothing and need no C++ runtime. Without SIMD
# they run no code at start-up and give the same bits on every machine.
cmake_minimum_required(VERSION 3.25)
project(meshoptimizer CXX)

set(sources indexcodec vertexcodec vertexfilter)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/src/\\1.cpp")
add_library(meshoptimizer STATIC ${sources})
target_compile_options(meshoptimizer PRIVATE -fno-exceptions -fno-rtti -fno-math-errno)
target_compile_definitions(meshoptimizer PRIVATE MESHOPTIMIZER_NO_SIMD)

install(TARGETS meshoptimizer)
install(FILES "${SOURCE}/src/meshoptimizer.h" TYPE INCLUDE)
