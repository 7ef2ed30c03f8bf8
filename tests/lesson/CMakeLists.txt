tilescope_tests(
    SOURCES
        grading_test.cpp
        lesson_controls_test.cpp
        lesson_figures_test.cpp
        lesson_files_test.cpp
        playing_lessons_test.cpp
        ../window/support.cpp
    USES app_cli
)
