tilescope_room(
    SOURCES
        cache_counts.cpp
        catalogue.cpp
        misses.cpp
        parameter.cpp
        speed.cpp
    USES core_experiment core_search
)
