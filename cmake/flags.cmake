# Shared with projects outside the tree, so that their collectors are compiled as gclab's are.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Times are reported only by optimised builds" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")

set(GCLAB_SANITIZE "" CACHE STRING "A value for -fsanitize, such as address,undefined or thread")
if(GCLAB_SANITIZE OR CMAKE_C_FLAGS MATCHES "-fsanitize=")
  add_compile_definitions(GCLAB_SANITIZED)
endif()
if(GCLAB_SANITIZE)
  add_compile_options(-fsanitize=${GCLAB_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${GCLAB_SANITIZE})
endif()

# Compiles this project's compiler and flags into the target, for the run record.
function(gclab_record_build target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  set(flags "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
  if(GCLAB_SANITIZE)
    string(APPEND flags " -fsanitize=${GCLAB_SANITIZE}")
  endif()
  string(STRIP "${flags}" flags)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" flags "${flags}")
  target_sources(${target} PRIVATE ${GCLAB_RUNNER_DIR}/build.c)
  set_source_files_properties(${GCLAB_RUNNER_DIR}/build.c PROPERTIES COMPILE_DEFINITIONS
    "BUILD_FLAGS=\"${flags}\";BUILD_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\"")
endfunction()
