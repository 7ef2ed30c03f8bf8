tilescope_tests(
    SOURCES
        commands_test.cpp
        counts_test.cpp
        events_test.cpp
        mapper_test.cpp
        support.cpp
        widgets_test.cpp
    USES app_cli app_pages core_figures
)
