# Every build compiles it, so that it does not rot. Only the `fuzz` preset has libFuzzer to link.
add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PUBLIC core_lesson core_search kernels_codegen)
tilescope_compile_as(plain fuzz_readers)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(tilescope-fuzz)
    target_link_libraries(tilescope-fuzz PRIVATE fuzz_readers)
    target_link_options(tilescope-fuzz PRIVATE -fsanitize=fuzzer)
endif()
