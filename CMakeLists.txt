if(CMAKE_VERSION VERSION_LESS 4.4)
  message(FATAL_ERROR " quern needs CMake 4.4, but this is ${CMAKE_VERSION}: get it with quern's scripts/get-tools")
endif()
cmake_minimum_required(VERSION 4.4)
project(quern VERSION 0.3.0 DESCRIPTION "A fast MapReduce library and command" LANGUAGES CXX)
include(cmake/Toolchain.cmake)

option(QUERN_TESTS "Build the tests" OFF)
option(QUERN_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O3)  # inside a project that has chosen none
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The standard library's headers, and std::format's code, take seconds for each file. So several
# files are compiled as one, and names that are local to a file must differ within a folder.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# clang 22 does not know yet that #embed is part of C++26.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
if(QUERN_WERROR)
  add_compile_options(-Werror)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

quern_layer(base)
target_link_options(quern_base INTERFACE "$<$<CXX_COMPILER_ID:GNU>:${QUERN_RUNTIME_FLAGS}>")
quern_layer(runtime USES base LIBRARIES Threads::Threads)
quern_layer(os USES runtime LIBRARIES SQLite3::SQLite3)
quern_layer(storage USES os)
quern_layer(codecs USES storage LIBRARIES ICU::uc PkgConfig::codecs ${QUERN_brotlidec}
            ${QUERN_brotlicommon} ${QUERN_snappy} PkgConfig::lz4 BZip2::BZip2)
quern_layer(text USES codecs LIBRARIES PkgConfig::re2 ${QUERN_pcre2-8})
quern_layer(tables USES text LIBRARIES simdjson::simdjson)
quern_layer(web USES text)
quern_layer(shuffle USES os LIBRARIES PkgConfig::codecs PkgConfig::lz4)
quern_layer(plan USES tables shuffle)
quern_layer(input USES plan web)
quern_layer(output USES plan)
quern_layer(exec USES input output)
quern_layer(hadoop/cluster USES os)
quern_layer(hadoop/backend USES exec hadoop/cluster)
quern_layer(hadoop/streaming USES exec LIBRARIES ${QUERN_EXPAT})
quern_layer(report USES output)
quern_layer(api USES exec LIBRARIES CLI11::CLI11)
quern_layer(app USES api report hadoop/backend)

include(cmake/WebTables.cmake)

# Pairing words in vector registers lengthens the chains that the engine's loops wait for.
target_compile_options(quern_shuffle PRIVATE -fno-tree-slp-vectorize)

# This file includes itself, once for each instruction set.
set_source_files_properties(src/text/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What a user's program links: all of the code, but only the public headers.
add_library(quern_library INTERFACE)
add_library(quern::quern ALIAS quern_library)
target_link_libraries(quern_library INTERFACE quern_headers $<LINK_ONLY:quern_app>)
target_compile_definitions(quern_library INTERFACE QUERN_JAR_PATH="${PROJECT_BINARY_DIR}/build.jar")

include(GNUInstallDirs)
set(QUERN_DATA_FOLDER ${CMAKE_INSTALL_DATADIR}/quern)
file(RELATIVE_PATH jar_from_command /${CMAKE_INSTALL_BINDIR} /${QUERN_DATA_FOLDER}/build.jar)

file(GLOB job_sources CONFIGURE_DEPENDS jobs/*.cpp)
add_library(quern_jobs STATIC ${job_sources})
target_include_directories(quern_jobs INTERFACE jobs)
target_link_libraries(quern_jobs PUBLIC quern::quern)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(quern_cli OBJECT ${cli_sources})
target_include_directories(quern_cli PRIVATE cli)
target_compile_definitions(quern_cli PRIVATE QUERN_VERSION="${PROJECT_VERSION}"
                                             QUERN_JAR_FROM_COMMAND="${jar_from_command}")
target_link_libraries(quern_cli PUBLIC quern_jobs quern_app quern_hadoop_streaming)
add_executable(quern)
target_link_libraries(quern PRIVATE quern_cli)
foreach(filter htmltowords htmltohosts)
  add_custom_command(TARGET quern POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E create_symlink quern ${PROJECT_BINARY_DIR}/${filter})
endforeach()

include(cmake/Jar.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench/jobs)
  add_subdirectory(examples)
  add_subdirectory(tools)
  add_subdirectory(packaging)
else()
  set_target_properties(quern quern_cli quern_jobs quern_hadoop_streaming PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(QUERN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
