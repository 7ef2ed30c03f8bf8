tilescope_tests(
    SOURCES
        chart_test.cpp
        kinds_test.cpp
        sweep_page_test.cpp
        zoom_test.cpp
        ../legibility/proofreader.cpp
    USES app_pages
)
