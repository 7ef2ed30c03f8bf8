tilescope_module(
    SOURCES
        about_dialog.cpp
        example_card.cpp
        gallery.cpp
        manual.cpp
        manual_view.cpp
        manual_window.cpp
        paste_card.cpp
        start_page.cpp
    USES core_ir core_parse core_schedule core_model core_experiment core_lesson
        app_widgets app_document app_pages app_classroom
)
target_compile_definitions(app_help PRIVATE TILESCOPE_VERSION="${PROJECT_VERSION}")

file(GLOB manual CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/docs/*.md)
tilescope_embed(app_help docs manualFiles app/help/manual_files.h ${manual})
