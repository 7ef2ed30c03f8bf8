tilescope_room(
    SOURCES
        race_clock.cpp
        race_page.cpp
        race_view.cpp
    USES app_stage app_views_totals
)
