tilescope_tests(
    SOURCES
        accesses_command_test.cpp
        command_line_test.cpp
        export_test.cpp
        gpu_commands_test.cpp
        korean_test.cpp
        language_test.cpp
        probe_commands_test.cpp
        reference_command_test.cpp
        running_test.cpp
        trace_commands_test.cpp
    USES app_cli
)
