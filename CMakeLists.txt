cmake_minimum_required(VERSION 3.25)
project(quern VERSION 0.1.0 LANGUAGES CXX)

option(QUERN_TESTS "Build the tests" OFF)
option(QUERN_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(QUERN_WERROR)
  add_compile_options(-Werror)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

quern_layer(base LIBRARIES fmt::fmt Threads::Threads)
quern_layer(io USES base LIBRARIES ICU::uc PkgConfig::codecs BZip2::BZip2)
quern_layer(cluster USES io)
