tilescope_room(
    SOURCES
        c_import.cpp
        refusals.cpp
        watched_scale.cpp
    USES core_experiment
)
add_dependencies(app_import tilescope-import)
