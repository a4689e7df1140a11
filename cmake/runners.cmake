# gclab_add_collector(NAME [LIBRARIES ...] [VARIANTS N]) builds the folder NAME, with every
# workload, into runners/NAME.builtin. With VARIANTS the workloads are compiled N times, with
# GC_VARIANT counting from 0.
function(gclab_add_collector name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VARIANTS" "LIBRARIES")
  if(NOT arg_VARIANTS)
    set(arg_VARIANTS 1)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  file(GLOB workloads CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/workloads/*.c
       ${PROJECT_SOURCE_DIR}/workloads/*/*.c)
  add_library(collector-${name} OBJECT ${sources})
  target_include_directories(collector-${name} PUBLIC ${name} ${PROJECT_SOURCE_DIR}/collectors
                             ${PROJECT_SOURCE_DIR}/workloads)
  target_link_libraries(collector-${name} PUBLIC ${arg_LIBRARIES})

  add_executable(runner-${name})
  set_target_properties(runner-${name} PROPERTIES OUTPUT_NAME ${name}.builtin
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runners)
  target_link_libraries(runner-${name} PRIVATE collector-${name} gclab-runner m)
  math(EXPR last "${arg_VARIANTS} - 1")
  foreach(variant RANGE ${last})
    add_library(workloads-${name}-${variant} OBJECT ${workloads})
    target_compile_definitions(workloads-${name}-${variant} PRIVATE GC_VARIANT=${variant})
    target_link_libraries(workloads-${name}-${variant} PRIVATE collector-${name})
    target_link_libraries(runner-${name} PRIVATE workloads-${name}-${variant})
  endforeach()
endfunction()
