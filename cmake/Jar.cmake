# The target quern_jar makes build.jar. It needs a JDK and Maven, so it is built only when named.
set(shim ${PROJECT_BINARY_DIR}/java/shim.jar)
file(GLOB_RECURSE shim_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/java/src/*.java)
add_custom_command(
  OUTPUT ${shim}
  COMMAND mvn -q -B -f ${PROJECT_SOURCE_DIR}/java/pom.xml -Dquern.build=${PROJECT_BINARY_DIR}/java package
  COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${shim}
  DEPENDS ${PROJECT_SOURCE_DIR}/java/pom.xml ${shim_sources}
  VERBATIM)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/build.jar
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/pack-jar $<TARGET_FILE:quern> ${PROJECT_BINARY_DIR}
  DEPENDS ${shim} quern
  VERBATIM)
add_custom_target(quern_jar DEPENDS ${PROJECT_BINARY_DIR}/build.jar)
