tilescope_room(
    SOURCES
        accelerator_keys.cpp
        cpu_keys.cpp
        gpu_keys.cpp
        host.cpp
        host_gpu.cpp
        machine_file.cpp
        presets.cpp
    USES core_yaml core_topology
    LIBRARIES ${CMAKE_DL_LIBS}
)
