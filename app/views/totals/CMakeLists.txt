tilescope_room(
    SOURCES total_bars.cpp
    USES app_views core_experiment_compare
)
