# Writes results files whose figures are known by construction.
add_executable(invent-results invent_results.c)
target_link_libraries(invent-results PRIVATE gclab-driver)

foreach(name IN ITEMS layout regression)
  add_executable(report-${name} test_${name}.c)
  target_include_directories(report-${name} PRIVATE ..)
  target_link_libraries(report-${name} PRIVATE gclab-driver PkgConfig::CMOCKA)
  add_test(NAME report-${name} COMMAND report-${name})
endforeach()
