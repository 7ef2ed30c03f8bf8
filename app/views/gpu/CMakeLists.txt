tilescope_room(
    SOURCES
        gpu_layout.cpp
        gpu_page.cpp
        gpu_picture.cpp
        gpu_tips.cpp
        latency_page.cpp
        launch_page.cpp
        paint_arrays.cpp
        paint_trunks.cpp
        paint_warp.cpp
        places.cpp
        step_strip.cpp
        threads_page.cpp
    USES app_charts app_views core_model_warp_watch
)
