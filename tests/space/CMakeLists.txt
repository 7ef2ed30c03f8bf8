tilescope_tests(
    SOURCES
        space_page_test.cpp
        space_test.cpp
    USES app_pages
)
