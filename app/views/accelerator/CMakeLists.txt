tilescope_room(
    SOURCES
        transfer_file.cpp
    USES app_views
)
