tilescope_room(
    SOURCES
        roofline_page.cpp
    USES app_views app_charts core_experiment_outcome kernels_measure
)
