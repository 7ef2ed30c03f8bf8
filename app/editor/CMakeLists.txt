tilescope_module(
    SOURCES
        code_edit.cpp
        code_tabs.cpp
        completion.cpp
        dataflow_panel.cpp
        editor_pane.cpp
        fit_panel.cpp
        generated_views.cpp
        kernel_gutter.cpp
        kernel_verdict.cpp
        line_breaks.cpp
        line_diff.cpp
        loop_gutter.cpp
        pointer_targets.cpp
        program_editor.cpp
        reference_panel.cpp
        running_code.cpp
        schedule_editor.cpp
        size_slider.cpp
        sizes_panel.cpp
        step_menus.cpp
        step_panel.cpp
        trace_panel.cpp
    USES core_base core_ir core_analysis core_parse core_model core_experiment core_search
        kernels_runner app_widgets app_document app_pages
)
