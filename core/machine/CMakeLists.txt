tilescope_module(
    SOURCES
        accelerator_keys.cpp
        cpu_keys.cpp
        description.cpp
        gpu_keys.cpp
        host.cpp
        host_gpu.cpp
        machine_edit.cpp
        machine_file.cpp
        machine_form.cpp
        presets.cpp
        settings.cpp
    USES core_base
)
