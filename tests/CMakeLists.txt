find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp fuzz/reading.cpp fuzz/*_target*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC quern_app quern_hadoop_streaming quern_jobs GTest::gmock)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(quern_tests ${sources})
target_include_directories(quern_tests PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(quern_tests PRIVATE test_support GTest::gmock_main rapidcheck)
target_compile_definitions(test_support PUBLIC QUERN_BUILD_DIR="${PROJECT_BINARY_DIR}"
                                               QUERN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test code is compiled often and spends its time in the library.
target_compile_options(quern_tests PRIVATE -O0)
target_compile_options(test_support PRIVATE -O1)
add_dependencies(quern_tests quern faulty_quern word_count make_ad_logs)

gtest_discover_tests(quern_tests NO_PRETTY_VALUES PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)

foreach(job troubled_job several_results)
  add_executable(${job} hadoop/backend/${job}.cpp)
  target_link_libraries(${job} PRIVATE quern::quern)
endforeach()

add_executable(faulty_quern faults/faulty_calls.cpp)
target_link_libraries(faulty_quern PRIVATE quern_cli)

# It needs clang; see scripts/fuzz.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE test_support -fsanitize=fuzzer)
