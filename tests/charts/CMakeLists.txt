tilescope_tests(
    SOURCES
        chart_test.cpp
        sweep_page_test.cpp
    USES app_pages
)
