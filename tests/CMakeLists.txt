find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(quern_tests ${sources})
target_include_directories(quern_tests PRIVATE .)
target_link_libraries(quern_tests PRIVATE quern_api quern_jobs GTest::gmock_main rapidcheck)
target_compile_definitions(quern_tests PRIVATE QUERN_BUILD_DIR="${PROJECT_BINARY_DIR}"
                                               QUERN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test code is compiled often and spends its time in the library.
target_compile_options(quern_tests PRIVATE -O0)
add_dependencies(quern_tests quern faulty_quern word_count make_ad_logs)

gtest_discover_tests(quern_tests NO_PRETTY_VALUES PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)

add_executable(troubled_job hadoop/troubled_job.cpp)
target_link_libraries(troubled_job PRIVATE quern::quern)

add_executable(faulty_quern faults/faulty_calls.cpp)
target_link_libraries(faulty_quern PRIVATE quern_cli)
