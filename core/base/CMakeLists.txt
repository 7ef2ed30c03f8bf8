file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
add_custom_command(OUTPUT resources.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/resources -DOUTPUT=resources.cpp
        -P ${PROJECT_SOURCE_DIR}/cmake/embed_resources.cmake
    DEPENDS ${resource_files} ${PROJECT_SOURCE_DIR}/cmake/embed_resources.cmake)

tilescope_room(
    SOURCES
        ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp
        inputs.cpp
        message.cpp
        scalar_type.cpp
        text.cpp
)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
