tilescope_module(
    SOURCES
        accelerator.cpp
        accesses.cpp
        catalogue.cpp
        locality.cpp
        locality_table.cpp
        misses.cpp
        occupancy.cpp
        parameter.cpp
        patterns.cpp
        references.cpp
        reuse.cpp
        speed.cpp
        warps.cpp
    USES core_base core_ir core_analysis core_model core_experiment core_search
)
