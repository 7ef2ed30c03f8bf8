tilescope_module(
    SOURCES
        c_import.cpp
        document.cpp
        file_kinds.cpp
        kernel_analysis.cpp
        live_check.cpp
        player.cpp
        refusals.cpp
        runs.cpp
        versions.cpp
        watched_scale.cpp
        worker.cpp
    USES core_base core_ir core_analysis core_parse core_model core_experiment kernels_runner
        app_widgets
    LIBRARIES nlohmann_json::nlohmann_json
)
# It starts both of these programs.
add_dependencies(app_document tilescope-import tilescope-runner)
