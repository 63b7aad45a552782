# quern_embed(TARGET NAME FILE...) compiles files into a target, which reaches them through
# "embedded/NAME.h": core-site.xml becomes `std::string_view quern::embedded::core_site_xml()`.
# The paths are absolute. A file may be binary, and may be the output of a custom command.
function(quern_embed target name)
  set(declarations "")
  set(definitions "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME function)
    string(MAKE_C_IDENTIFIER ${function} function)
    set(symbol quern_embedded_${function})
    string(APPEND declarations "std::string_view ${function}();\n")
    string(APPEND definitions "
asm(R\"asm(.pushsection .rodata
${symbol}: .incbin \"${path}\"
${symbol}_end: .popsection)asm\");
extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];
std::string_view quern::embedded::${function}() { return {${symbol}, ${symbol}_end}; }
")
  endforeach()

  set(root ${PROJECT_BINARY_DIR}/embedded/${target})
  set(stem ${root}/embedded/${name})
  file(CONFIGURE OUTPUT ${stem}.h CONTENT
       "#pragma once\n#include <string_view>\nnamespace quern::embedded {\n@declarations@}\n" @ONLY)
  file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "#include \"@name@.h\"\n@definitions@" @ONLY)
  # The symbols are local to the object file, which link-time optimisation would break up.
  set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -fno-lto)
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PRIVATE ${root})
endfunction()
