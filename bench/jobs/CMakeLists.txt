# Users' jobs that only the benchmark runs.
add_custom_target(bench_jobs)
file(GLOB jobs CONFIGURE_DEPENDS *.cpp)
foreach(source ${jobs})
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE quern::quern)
  add_dependencies(bench_jobs ${name})
endforeach()
