tilescope_room(
    SOURCES
        accelerator.cpp
        cache_counts.cpp
        catalogue.cpp
        locality.cpp
        locality_table.cpp
        misses.cpp
        occupancy.cpp
        patterns.cpp
        references.cpp
        reuse.cpp
        parameter.cpp
        speed.cpp
        warps.cpp
    USES core_experiment core_model_locality core_search core_search_plans
)
