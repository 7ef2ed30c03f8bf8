tilescope_module(
    SOURCES
        accesses.cpp
        check.cpp
        command_line.cpp
        commands.cpp
        doctor.cpp
        emit.cpp
        experiment_options.cpp
        export.cpp
        export_views.cpp
        history.cpp
        json.cpp
        kernel_faults.cpp
        lesson.cpp
        lesson_output.cpp
        locality.cpp
        machine_options.cpp
        map.cpp
        occupancy.cpp
        out_of_memory.cpp
        picture_options.cpp
        probe.cpp
        record.cpp
        reference_option.cpp
        run.cpp
        runner_options.cpp
        search_options.cpp
        simulate.cpp
        simulate_accelerator.cpp
        simulate_cpu.cpp
        simulate_gpu.cpp
        speed_commands.cpp
        sweep.cpp
        terminal.cpp
        tune.cpp
    USES core_base core_ir core_machine core_model core_experiment core_search core_figures
        core_lesson kernels_runner kernels_probes app_widgets app_document app_pages app_classroom
        app_export app_window
    LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json
)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS TILESCOPE_VERSION="${PROJECT_VERSION}")
