tilescope_module(
    SOURCES
        application.cpp
        arrow_clicks.cpp
        computer_dialog.cpp
        course_actions.cpp
        file_actions.cpp
        handout.cpp
        header.cpp
        import_dialog.cpp
        lesson_workspace.cpp
        main_window.cpp
        main_window_layout.cpp
        main_window_lessons.cpp
        main_window_menus.cpp
        notice.cpp
        opened_file.cpp
        page_stack.cpp
        pages.cpp
        recovery.cpp
        run_menu.cpp
        source_bar.cpp
        source_file.cpp
        status_line.cpp
        trace_opener.cpp
    USES core_base core_ir core_analysis core_parse core_machine core_model core_experiment
        kernels_runner app_widgets app_document app_pages app_editor app_classroom app_export
)
