# The C# is built into gclab, and a real runtime's process is counted with the runners' events.
file(GLOB csharp CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/csharp/*)
set_source_files_properties(runtimes/compile.c PROPERTIES OBJECT_DEPENDS "${csharp}"
  COMPILE_DEFINITIONS "CSHARP_FOLDER=\"${CMAKE_CURRENT_LIST_DIR}/csharp\"")

target_sources(gclab-driver PRIVATE counters/candidates.c counters/papi.c counters/perf.c
               counters/plan.c)
set_source_files_properties(counters/papi.c PROPERTIES
  COMPILE_DEFINITIONS "$<TARGET_PROPERTY:gclab-runner,COMPILE_DEFINITIONS>"
  INCLUDE_DIRECTORIES "${PAPI_INCLUDE_DIRS}")
