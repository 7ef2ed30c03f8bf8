tilescope_module(
    SOURCES
        catalogue.cpp
        comparison_probes.cpp
        copy_probes.cpp
        device_probes.cpp
        processor_probes.cpp
        rank_probes.cpp
        readings.cpp
    USES core_base core_model core_experiment kernels_runner
)
