# test_package.sh builds the examples as users do. This puts them under the warnings and the linter.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/extension/*.c
     ${PROJECT_SOURCE_DIR}/examples/extension/*/*.c)
add_library(examples OBJECT ${examples})
target_link_libraries(examples PRIVATE gclab::collector-markcompact)
