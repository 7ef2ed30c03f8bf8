tilescope_module(
    SOURCES
        accelerator.cpp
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
        version_charts.cpp
        version_rows.cpp
        warps.cpp
    USES core_base core_ir core_analysis core_machine core_model core_experiment core_search
)
