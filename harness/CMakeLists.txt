# gclab-driver is all of gclab but its commands, so that tests can link it. It is an object library
# because collectors register themselves, and an archive would drop them.
pkg_check_modules(DRIVER REQUIRED IMPORTED_TARGET glib-2.0 yaml-0.1 jansson sqlite3 hwloc gsl)

file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(FILTER parts EXCLUDE REGEX "^(runner|counters|commands)/")
add_library(gclab-driver OBJECT ${parts})
target_include_directories(gclab-driver PUBLIC . ${PROJECT_SOURCE_DIR}/collectors)
target_compile_definitions(gclab-driver PUBLIC GCLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(gclab-driver PUBLIC PkgConfig::DRIVER m)
include(runtimes/runtimes.cmake)

# These embed files of plots/; see plot/embedded.h.
file(GLOB embedded ${PROJECT_SOURCE_DIR}/plots/*.*)
set_source_files_properties(plot/engine.c plot/gnuplot.c report/page.c PROPERTIES
  OBJECT_DEPENDS "${embedded}" COMPILE_DEFINITIONS GCLAB_SOURCE="${PROJECT_SOURCE_DIR}")

file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
add_executable(gclab ${commands})
target_link_libraries(gclab PRIVATE gclab-driver)
set_target_properties(gclab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
