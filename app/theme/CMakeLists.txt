tilescope_room(
    SOURCES
        hues.cpp
        message_label.cpp
        painting.cpp
        rich_text.cpp
        style_sheet.cpp
        theme.cpp
        theme.qrc
    USES core_nest core_figure
)
set_target_properties(app_theme PROPERTIES AUTORCC ON)
