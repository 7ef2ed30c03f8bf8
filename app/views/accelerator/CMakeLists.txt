tilescope_room(
    SOURCES
        accelerator_layout.cpp
        accelerator_picture.cpp
        dataflow_panel.cpp
        draw_bands.cpp
        draw_network.cpp
        draw_pes.cpp
        draw_stores.cpp
        transfer_file.cpp
    USES app_views core_search_plans
)
