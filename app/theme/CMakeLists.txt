tilescope_room(
    SOURCES
        hues.cpp
        language.cpp
        message_label.cpp
        offer.cpp
        painting.cpp
        parts.cpp
        rich_text.cpp
        style_sheet.cpp
        theme.cpp
        theme.qrc
    USES core_nest core_figure
)
set_target_properties(app_theme PROPERTIES AUTORCC ON)

set(korean ${CMAKE_CURRENT_BINARY_DIR}/tilescope_ko.qm)
add_custom_command(OUTPUT ${korean}
    COMMAND ${LRELEASE} -silent ${PROJECT_SOURCE_DIR}/translations/tilescope_ko.ts -qm ${korean}
    DEPENDS ${PROJECT_SOURCE_DIR}/translations/tilescope_ko.ts)
qt_add_resources(app_theme translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${korean})
