# A module is a folder with its sub-folders, built as one library: core/model is core_model.
# It may include only the modules that it names under USES; check_layers.cmake holds it to that.

option(TILESCOPE_WERROR "Treat compiler warnings as errors" ON)

function(tilescope_warnings target)
    # Designated initialisers leave out the members whose defaults are right.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
        -Wno-missing-field-initializers $<$<BOOL:${TILESCOPE_WERROR}>:-Werror>)
    # GCC 12 reports overlaps and unset values inside std::string and std::optional where there are none,
    # and takes the sources that a batch includes for headers.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow
            -Wno-array-bounds -Wno-maybe-uninitialized -Wno-subobject-linkage)
    endif()
endfunction()

# Targets of one kind have the same flags, so that they can share one precompiled header.
function(tilescope_precompiled kind)
    cmake_parse_arguments(arg "" "" "HEADERS;LIBRARIES;OPTIONS" ${ARGN})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(${kind}_flags INTERFACE)
    target_link_libraries(${kind}_flags INTERFACE fmt::fmt tl::expected ${arg_LIBRARIES})
    target_compile_options(${kind}_flags INTERFACE ${arg_OPTIONS})
    add_library(${kind}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${kind}_headers PRIVATE ${kind}_flags)
    tilescope_warnings(${kind}_headers)
    target_precompile_headers(${kind}_headers PRIVATE <algorithm> <array> <atomic> <cmath>
        <condition_variable> <deque> <filesystem> <functional> <list> <map> <memory> <mutex>
        <numeric> <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <variant>
        <vector> <fmt/format.h> <tl/expected.hpp> ${arg_HEADERS})
endfunction()

function(tilescope_compile_as kind target)
    target_link_libraries(${target} PRIVATE ${kind}_flags)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_precompile_headers(${target} REUSE_FROM ${kind}_headers)
    if(kind MATCHES "widgets|test")
        # Given the compiler's macros, Qt 6.4's moc tries to parse <concepts> and fails.
        set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF
            AUTOGEN_ORIGIN_DEPENDS OFF)
    endif()
    tilescope_warnings(${target})
endfunction()

# Only the modules marked HOT hold inner loops. The rest are compiled for a short build.
set(quick $<$<CONFIG:Release>:-O1>)
tilescope_precompiled(hot)
tilescope_precompiled(plain OPTIONS ${quick})
tilescope_precompiled(widgets HEADERS <QtWidgets> LIBRARIES Qt6::Widgets Qt6::Svg Qt6::PrintSupport
    OPTIONS ${quick})
tilescope_precompiled(test HEADERS <QtWidgets> <QTest> LIBRARIES Qt6::Widgets Qt6::Svg
    Qt6::PrintSupport Qt6::Test OPTIONS -O0)

# A unity build compiles a target's sources in batches. A batch never mixes two sub-folders, since
# each has its own namespace, and a program then links only the sub-folders that it calls.
function(tilescope_batches target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        string(REGEX MATCH "^[a-z_]+/" folder ${source})
        string(REPLACE "/" "" folder "${folder}")
        set(batch 0)
        if(CMAKE_UNITY_BUILD_BATCH_SIZE)
            list(LENGTH sources_in_${folder} count)
            math(EXPR batch "${count} / ${CMAKE_UNITY_BUILD_BATCH_SIZE}")
        endif()
        list(APPEND sources_in_${folder} ${source})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}${batch})
    endforeach()
endfunction()

# tilescope_module([HOT] SOURCES a.cpp ... USES core_base ... LIBRARIES yaml-cpp ...)
function(tilescope_module)
    cmake_parse_arguments(arg "HOT" "" "SOURCES;USES;LIBRARIES" ${ARGN})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    string(REPLACE "/" "_" module ${folder})
    foreach(used IN LISTS arg_USES)
        if(NOT TARGET ${used})
            message(FATAL_ERROR "${module} may use only the modules before it, so not ${used}.")
        endif()
    endforeach()
    add_library(${module} STATIC ${arg_SOURCES})
    target_link_libraries(${module} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
    tilescope_batches(${module} ${arg_SOURCES})
    if(folder MATCHES "^app")
        tilescope_compile_as(widgets ${module})
    elseif(arg_HOT)
        tilescope_compile_as(hot ${module})
    else()
        tilescope_compile_as(plain ${module})
    endif()
    set_property(GLOBAL APPEND_STRING PROPERTY TILESCOPE_MODULE_TABLE
        "list(APPEND modules ${module})\nset(${module}_uses ${arg_USES})\n")
endfunction()

# Builds the files under a top-level folder into a module, as the function `name` that `header`
# declares: all of them, or only those that follow the header, named relative to the folder.
function(tilescope_embed module folder name header)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed_resources.cmake)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${folder}.cpp)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*)
    if(ARGN)
        list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/${folder}/ OUTPUT_VARIABLE files)
    endif()
    string(REPLACE ";" "," only "${ARGN}")
    add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DOUTPUT=${source}
            -DNAME=${name} -DHEADER=${header} -DONLY=${only} -P ${script})
    target_sources(${module} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# tilescope_tests(SOURCES a_test.cpp ... USES core_ir ...): tests/cpu becomes cpu_tests.
function(tilescope_tests)
    cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    add_executable(${name}_tests ${arg_SOURCES})
    target_link_libraries(${name}_tests PRIVATE test_support ${arg_USES})
    tilescope_compile_as(test ${name}_tests)
    add_test(NAME ${name} COMMAND ${name}_tests)
    # After a crash Qt Test would start a debugger, which may never end.
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT QTEST_DISABLE_STACK_DUMP=1)
endfunction()
