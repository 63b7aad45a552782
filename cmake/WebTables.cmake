# Named characters, encoding labels and top-level domains are compiled in, so that every machine of
# a cluster uses the same ones, and no run pays for loading them.
find_package(Python3 3.15 QUIET)
if(NOT Python3_FOUND)
  message(FATAL_ERROR " quern needs Python 3.15 to build: get it with quern's scripts/get-tools")
endif()
find_file(QUERN_ENCODING_LABELS webencodings/labels.py HINTS ${Python3_SITELIB}
          PATH_SUFFIXES lib/python3/dist-packages REQUIRED)
find_file(QUERN_SUFFIX_LIST public_suffix_list.dat PATH_SUFFIXES share/publicsuffix REQUIRED)

set(web_tables ${PROJECT_BINARY_DIR}/generated/web_tables.inc)
set(web_tables_script ${CMAKE_CURRENT_LIST_DIR}/web_tables.py)
# At configure time, so that the linters find the file before anything is built.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
execute_process(COMMAND ${Python3_EXECUTABLE} ${web_tables_script} ${QUERN_ENCODING_LABELS} ${QUERN_SUFFIX_LIST}
                        ${web_tables}.new COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${web_tables}.new ${web_tables} ONLY_IF_DIFFERENT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_tables_script} ${QUERN_SUFFIX_LIST})
target_include_directories(quern_web PRIVATE ${PROJECT_BINARY_DIR}/generated)
