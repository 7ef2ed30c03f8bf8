tilescope_module(
    SOURCES
        animation.cpp
        export_menu.cpp
        gif_writer.cpp
        heading.cpp
        page_export.cpp
        pdf_sheets.cpp
        report.cpp
    USES core_base core_ir core_machine core_model core_experiment core_figures app_widgets app_document
        app_pages app_editor
    LIBRARIES GIF::GIF
)
