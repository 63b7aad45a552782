# Named characters, encoding labels and top-level domains are compiled in, so that every machine of
# a cluster uses the same ones, and no run pays for loading them.
function(quern_has_webencodings result python)
  execute_process(COMMAND ${python} -c "import webencodings" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(QUERN_PYTHON_WITH_WEBENCODINGS python3 HINTS /usr/bin
             VALIDATOR quern_has_webencodings REQUIRED)
find_file(QUERN_SUFFIX_LIST public_suffix_list.dat PATH_SUFFIXES share/publicsuffix REQUIRED)

set(web_tables ${PROJECT_BINARY_DIR}/generated/web_tables.inc)
set(web_tables_script ${CMAKE_CURRENT_LIST_DIR}/web_tables.py)
# At configure time, so that the linters find the file before anything is built.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
execute_process(COMMAND ${QUERN_PYTHON_WITH_WEBENCODINGS} ${web_tables_script} ${QUERN_SUFFIX_LIST}
                        ${web_tables}.new COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${web_tables}.new ${web_tables} ONLY_IF_DIFFERENT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_tables_script} ${QUERN_SUFFIX_LIST})
target_include_directories(quern_formats PRIVATE ${PROJECT_BINARY_DIR}/generated)
