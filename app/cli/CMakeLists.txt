tilescope_room(
    SOURCES
        check.cpp
        command_line.cpp
        commands.cpp
        doctor.cpp
        emit.cpp
        experiment_options.cpp
        export.cpp
        locality.cpp
        mapper_commands.cpp
        occupancy.cpp
        picture_options.cpp
        probe.cpp
        run.cpp
        runner_options.cpp
        simulate.cpp
        simulate_accelerator.cpp
        simulate_cpu.cpp
        simulate_gpu.cpp
        sweep.cpp
        terminal.cpp
    USES
        app_charts
        app_import
        app_views_accelerator
        app_window
        core_experiment
        core_experiment_figures
        core_experiment_outcome
        core_model_cache
        core_search_plans
        kernels_measure
    LIBRARIES CLI11::CLI11
)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS TILESCOPE_VERSION="${PROJECT_VERSION}")
