# Stops at once if the compiler is too old. An installed quern asks this of its users' projects too.
if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " quern needs GCC 16, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}: "
                      "get it with quern's scripts/get-tools, and configure a new build folder")
endif()
