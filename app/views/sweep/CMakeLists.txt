tilescope_room(
    SOURCES
        live_sweep.cpp
        sweep_page.cpp
    USES app_charts core_search
)
