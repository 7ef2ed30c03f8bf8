tilescope_module(
    SOURCES
        canvas.cpp
        empty_state.cpp
        file_reader.cpp
        grid_painter.cpp
        highlighter.cpp
        hues.cpp
        language.cpp
        message_label.cpp
        name_field.cpp
        painting.cpp
        parts.cpp
        rich_text.cpp
        style_sheet.cpp
        theme.cpp
        theme.qrc
        charts/axis_scale.cpp
        charts/chart.cpp
        charts/chart_owner.cpp
        charts/chart_titles.cpp
        charts/diagram.cpp
        charts/export_file.cpp
        charts/labels.cpp
        charts/plot.cpp
        charts/plot_layout.cpp
        charts/scene.cpp
    USES core_base core_ir core_parse core_model
    LIBRARIES QCustomPlotQt6::QCustomPlotQt6
)
set_target_properties(app_widgets PROPERTIES AUTORCC ON)

set(korean ${CMAKE_CURRENT_BINARY_DIR}/tilescope_ko.qm)
add_custom_command(OUTPUT ${korean}
    COMMAND ${LRELEASE} -silent ${PROJECT_SOURCE_DIR}/translations/tilescope_ko.ts -qm ${korean}
    DEPENDS ${PROJECT_SOURCE_DIR}/translations/tilescope_ko.ts)
qt_add_resources(app_widgets translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${korean})
