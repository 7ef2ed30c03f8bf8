tilescope_room(
    SOURCES
        machine_effect.cpp
        machine_fields.cpp
        machine_page.cpp
    USES app_views_totals core_machine_form
)
