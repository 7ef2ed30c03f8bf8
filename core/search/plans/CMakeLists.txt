tilescope_room(
    SOURCES
        layer_table.cpp
        network.cpp
        plan_figures.cpp
        plans.cpp
        schedule_text.cpp
    USES core_search_mapper core_experiment
)
