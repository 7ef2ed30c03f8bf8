tilescope_tests(
    SOURCES
        agreement_test.cpp
        following_test.cpp
        jump_steps_test.cpp
        jumps_test.cpp
        random_control.cpp
        setup_test.cpp
    USES core_model core_parse core_schedule
)
