tilescope_room(
    SOURCES
        pages.cpp
    USES
        app_stage
)
