tilescope_room(
    SOURCES
        gpu_layout.cpp
        gpu_picture.cpp
        gpu_tips.cpp
        paint_arrays.cpp
        paint_trunks.cpp
        paint_warp.cpp
    USES app_views core_model_warp_watch
)
