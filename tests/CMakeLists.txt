add_library(test_support STATIC support/random_c.cpp support/test_main.cpp)
tilescope_compile_as(test test_support)

add_subdirectory(accelerator)
add_subdirectory(base)
add_subdirectory(bench)
add_subdirectory(control)
add_subdirectory(cpu)
add_subdirectory(charts)
add_subdirectory(cli)
add_subdirectory(files)
add_subdirectory(fuzz)
add_subdirectory(monkey)
add_subdirectory(language)
add_subdirectory(kernels)
add_subdirectory(legibility)
add_subdirectory(lesson)
add_subdirectory(locality)
add_subdirectory(program)
add_subdirectory(schedule)
add_subdirectory(window)
add_subdirectory(space)
add_subdirectory(gpu)

add_test(NAME course COMMAND tilescope lesson verify)
add_test(NAME translations COMMAND ${PROJECT_SOURCE_DIR}/scripts/translations check)

get_property(table GLOBAL PROPERTY TILESCOPE_MODULE_TABLE)
file(CONFIGURE OUTPUT module_table.cmake CONTENT "${table}")
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DTABLE=${CMAKE_CURRENT_BINARY_DIR}/module_table.cmake
    -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
add_test(NAME system_calls COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -P ${PROJECT_SOURCE_DIR}/cmake/check_system_calls.cmake)
