# Compiled once and linked into every runner; it holds main.
file(GLOB sources CONFIGURE_DEPENDS *.c ../counters/*.c)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(flags "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
if(GCLAB_SANITIZE)
  string(APPEND flags " -fsanitize=${GCLAB_SANITIZE}")
endif()
string(STRIP "${flags}" flags)
string(REGEX REPLACE "([\\\"])" "\\\\\\1" flags "${flags}")
set_source_files_properties(describe.c PROPERTIES COMPILE_DEFINITIONS
  "BUILD_FLAGS=\"${flags}\";BUILD_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")

# PAPI is opened at run time, by the name that the linker would have recorded.
pkg_check_modules(PAPI REQUIRED papi)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" papi_version ${PAPI_VERSION})
find_path(VALGRIND_INCLUDE_DIR valgrind/callgrind.h REQUIRED)

add_library(gclab-runner STATIC ${sources})
target_compile_definitions(gclab-runner PRIVATE GC_SHARED_CODE PAPI_SONAME="libpapi.so.${papi_version}")
target_include_directories(gclab-runner PRIVATE .. ${PROJECT_SOURCE_DIR}/collectors
                           ${PROJECT_SOURCE_DIR}/workloads ${PAPI_INCLUDE_DIRS} ${VALGRIND_INCLUDE_DIR})
target_link_libraries(gclab-runner PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
