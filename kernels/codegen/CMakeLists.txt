tilescope_module(
    SOURCES
        buffers.cpp
        code_writer.cpp
        code_writer_jumps.cpp
        cpu_code.cpp
        cuda_atomics.cpp
        cuda_listing.cpp
        cuda_names.cpp
        emit.cpp
        error_bounds.cpp
        expression_printer.cpp
        gpu_code.cpp
        helpers.cpp
        job.cpp
        kernel_writer.cpp
        launch_code.cpp
        launch_host_writer.cpp
        launch_writer.cpp
        lowering.cpp
        names.cpp
        product.cpp
        product_candidates.cpp
        race_orders.cpp
        reference.cpp
        shadows.cpp
        source_lines.cpp
        tensor_writer.cpp
        timed_work.cpp
        vector_writer.cpp
        whole_program.cpp
    USES core_base core_ir core_analysis core_parse core_model
)
# The runner links this file alone.
set_source_files_properties(job.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
