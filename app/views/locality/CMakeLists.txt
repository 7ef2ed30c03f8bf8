tilescope_room(
    SOURCES
        locality_page.cpp
        locality_view.cpp
        row_pictures.cpp
    USES app_charts app_views core_experiment_figures
)
