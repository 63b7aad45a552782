# What `cmake --install` and `cpack` bring. Every installed file finds the others from where it is,
# so the whole can be moved.

set(objects "")
foreach(layer base runtime os storage codecs text tables web shuffle plan input output exec
              hadoop_cluster hadoop_backend report api app)
  list(APPEND objects $<TARGET_OBJECTS:quern_${layer}>)
endforeach()
add_library(quern_archive STATIC ${objects})
set_target_properties(quern_archive PROPERTIES OUTPUT_NAME quern LINKER_LANGUAGE CXX)

pkg_check_modules(needed REQUIRED icu-uc libisal liblz4 liblzma libzstd re2 simdjson sqlite3)
set(link_items ${needed_LDFLAGS} -lbz2 -pthread ${QUERN_RUNTIME_FLAGS})
# Static as in the command, so that a job needs no library that the package lacks.
foreach(library ${QUERN_STATIC_LIBRARIES})
  cmake_path(GET QUERN_${library} FILENAME file)
  list(APPEND link_items -l:${file})
endforeach()
list(JOIN link_items " " link_flags)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quern)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH prefix_from_pkgconfig /prefix/${pkgconfig_folder} /prefix)
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
configure_file(quern.pc.in quern.pc @ONLY)

include(CMakePackageConfigHelpers)
configure_package_config_file(quernConfig.cmake.in quernConfig.cmake INSTALL_DESTINATION ${config_folder}
                              PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR QUERN_DATA_FOLDER)
write_basic_package_version_file(quernConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(man_pages ${here}/quern.1.gz ${here}/htmltowords.1.gz ${here}/htmltohosts.1.gz)
add_custom_command(
  OUTPUT ${man_pages}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-pages $<TARGET_FILE:quern> ${here}
  DEPENDS quern make-man-pages quern.1.in
  VERBATIM)
add_custom_target(quern_man_pages ALL DEPENDS ${man_pages})

install(TARGETS quern RUNTIME_DEPENDENCY_SET libraries)
install(TARGETS quern_archive)

# A prefix carries the libraries that a minimal system lacks. The package depends on Debian's instead.
# RPATH, unlike RUNPATH, also serves the libraries that those need.
set(private_folder ${CMAKE_INSTALL_LIBDIR}/quern)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${private_folder} COMPONENT carried_libraries
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|pthread|gcc_s|stdc\\+\\+)\\.so")
file(RELATIVE_PATH libraries_from_command /${CMAKE_INSTALL_BINDIR} /${private_folder})
set_target_properties(quern PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries_from_command}")
target_link_options(quern PRIVATE -Wl,--disable-new-dtags)

install(FILES ${PROJECT_BINARY_DIR}/htmltowords ${PROJECT_BINARY_DIR}/htmltohosts TYPE BIN)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/quern TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/build.jar DESTINATION ${QUERN_DATA_FOLDER} OPTIONAL)
install(FILES ${here}/quernConfig.cmake ${here}/quernConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/Toolchain.cmake DESTINATION ${config_folder})
install(FILES ${here}/quern.pc DESTINATION ${pkgconfig_folder})
install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME quern)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC
        USE_SOURCE_PERMISSIONS PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The quern project")
set(CPACK_PACKAGE_DESCRIPTION
    "Write a job once in C++, and run it on one machine or on Hadoop. The classic
jobs are built in, and Hadoop Streaming scripts run unchanged.")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};quern;Unspecified;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For compiling a job, which also takes GCC 16.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pkg-config, libbrotli-dev, libbz2-dev, libicu-dev, \
libisal-dev, liblz4-dev, liblzma-dev, libre2-dev, libsimdjson-dev, libsnappy-dev, \
libpcre2-dev, libsqlite3-dev, libzstd-dev")
# For `quern cluster`, which also takes Java 25, and for the streaming examples.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "maven, python3")
include(CPack)
