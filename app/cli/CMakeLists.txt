tilescope_room(
    SOURCES
        check.cpp
        command_line.cpp
        commands.cpp
        emit.cpp
        experiment_options.cpp
        occupancy.cpp
        run.cpp
        runner_options.cpp
        mapper_commands.cpp
        locality.cpp
        simulate.cpp
        simulate_accelerator.cpp
        simulate_cpu.cpp
        simulate_gpu.cpp
        terminal.cpp
    USES core_experiment core_model_cache core_experiment_outcome kernels_measure
    USES core_experiment core_model_cache core_search_plans app_views_accelerator kernels_measure
    USES app_import core_experiment core_model_cache kernels_measure
    USES app_import core_experiment core_experiment_figures core_model_cache kernels_measure
    LIBRARIES CLI11::CLI11
)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS TILESCOPE_VERSION="${PROJECT_VERSION}")
