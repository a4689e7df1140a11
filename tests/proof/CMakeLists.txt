# The verifier alone, against a collector that the test plays itself.
file(GLOB verifier ${PROJECT_SOURCE_DIR}/collectors/common/verify*.c)
add_executable(proof-verify test_verify.c ${verifier})
target_compile_definitions(proof-verify PRIVATE GC_SHARED_CODE)
target_include_directories(proof-verify PRIVATE .. ${PROJECT_SOURCE_DIR}/collectors)
target_link_libraries(proof-verify PRIVATE PkgConfig::CMOCKA Threads::Threads)
add_test(NAME proof-verify COMMAND proof-verify)
