tilescope_room(
    SOURCES
        cpu_layout.cpp
        cpu_picture.cpp
        draw_arithmetic.cpp
        draw_arrays.cpp
        draw_caches.cpp
        draw_traffic.cpp
    USES app_views core_model_replay
)
