# Every library comes from the system; scripts/install-packages names the Debian packages.
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libisal liblzma libzstd)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)

# In C++26, GCC fills every local variable that has no initialiser. The scanners keep kilobytes of
# scratch space there, for each line, and they are inlined into users' jobs too.
set(QUERN_COMPILE_FLAGS -ftrivial-auto-var-init=uninitialized)

# GCC 16's runtime is newer than the system's, so every program carries its own and runs where there
# is no GCC 16. The copy is hidden from the system's C++ libraries, which keep to theirs.
set(QUERN_RUNTIME_FLAGS -static-libstdc++ -static-libgcc -Wl,--exclude-libs=libstdc++.a)

# Static if possible: few runs need these, and every run pays for loading a library.
set(QUERN_STATIC_LIBRARIES brotlidec brotlicommon snappy pcre2-8)
foreach(library ${QUERN_STATIC_LIBRARIES})
  find_library(QUERN_${library} NAMES lib${library}.a ${library} REQUIRED)
endforeach()

# Static, since few runs read XML and every run would pay for loading it.
find_library(QUERN_EXPAT NAMES libexpat.a expat REQUIRED)

# Headers only. Loading Highway's library would cost more than a small job takes.
foreach(header hwy/highway.h xxhash.h)
  string(MAKE_C_IDENTIFIER "QUERN_${header}" variable)
  find_path(${variable} ${header} REQUIRED)
  include_directories(SYSTEM ${${variable}})
endforeach()
