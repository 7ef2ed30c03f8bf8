tilescope_room(
    SOURCES
        machine_form.cpp
        settings.cpp
    USES core_machine
)
