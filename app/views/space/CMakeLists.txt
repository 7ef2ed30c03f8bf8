tilescope_room(
    SOURCES
        draw_frame.cpp
        draw_points.cpp
        space_canvas.cpp
        space_layout.cpp
        space_page.cpp
    USES app_views core_space
)
