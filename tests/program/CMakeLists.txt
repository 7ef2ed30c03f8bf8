# These start the built programs as a user does, so they need no compiling.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name cpu_setups docs formats gpu_setups installed limits mapping mistakes nvrtc overflow
        running user_files)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(${name} PROPERTIES TIMEOUT 300
        ENVIRONMENT "TILESCOPE=$<TARGET_FILE:tilescope>;CMAKE=${CMAKE_COMMAND}")
endforeach()
set_tests_properties(nvrtc PROPERTIES SKIP_RETURN_CODE 77)
