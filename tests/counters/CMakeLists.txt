add_executable(counters-plan test_plan.c)
target_include_directories(counters-plan PRIVATE .. ${PROJECT_SOURCE_DIR}/harness
                           ${PROJECT_SOURCE_DIR}/collectors)
target_link_libraries(counters-plan PRIVATE gclab-runner PkgConfig::CMOCKA)
add_test(NAME counters-plan COMMAND counters-plan)
