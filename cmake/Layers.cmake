add_library(quern_headers INTERFACE)
target_include_directories(quern_headers INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(quern_headers INTERFACE cxx_std_26)
target_compile_options(quern_headers INTERFACE ${QUERN_COMPILE_FLAGS})

# Builds src/FOLDER as the library quern_FOLDER, with _ for /. Its headers are reachable, as
# "FOLDER/file.h", only by targets that link it, so an include against the order of the layers is a
# build error.
function(quern_layer folder)
  cmake_parse_arguments(layer "" "" "USES;LIBRARIES" ${ARGN})
  string(REPLACE / _ name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${root}/${folder} SYMBOLIC)

  add_library(quern_${name} STATIC ${sources})
  target_include_directories(quern_${name} PUBLIC ${root})
  list(TRANSFORM layer_USES REPLACE / _)
  list(TRANSFORM layer_USES PREPEND quern_)
  target_link_libraries(quern_${name} PUBLIC quern_headers ${layer_USES} ${layer_LIBRARIES})
endfunction()
