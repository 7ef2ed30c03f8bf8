tilescope_room(
    SOURCES
        result_page.cpp
        result_view.cpp
        wrong_elements.cpp
    USES app_views core_experiment_outcome
)
