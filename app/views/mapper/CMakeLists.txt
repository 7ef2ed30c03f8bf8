tilescope_room(
    SOURCES
        dataflows_page.cpp
        mapper_page.cpp
        networks_page.cpp
        search_page.cpp
    USES app_charts app_views core_search_plans
)
