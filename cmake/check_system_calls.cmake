# Fails if a file outside core/base/os calls the system or starts a process.
# Run as a test, with SOURCE (the checkout).
cmake_minimum_required(VERSION 3.25)

# Any header ending in .h is taken for the system's, unless it is one of these portable libraries'.
set(portable "^#include <(clang-c/|fmt/|isl/|yaml-cpp/|gif_lib|iconv|muParser|qcustomplot)")
set(headers "^#include <(.*\\.h|csignal)>")
set(functions "(popen|system|fork|setenv|unsetenv|clock_gettime|mkdtemp|strsignal)\\(")
set(calls "\"/(proc/|sys/|dev/|bin/sh)|^ *(.*[=(!,] *|std::|return )?${functions}|QProcess[^:]*[;(]")
file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/core/* ${SOURCE}/kernels/* ${SOURCE}/app/*)
# The importer gives these to Clang as text, in place of the system's headers.
list(FILTER files EXCLUDE REGEX "^core/parse/import/headers/")
foreach(file IN LISTS files)
    # The headers there must show nothing of the system, so that another one can stand behind them.
    if(NOT file MATCHES "^core/base/os/.*\\.cpp$")
        file(STRINGS ${SOURCE}/${file} lines REGEX "${headers}|${calls}")
        list(FILTER lines EXCLUDE REGEX "${portable}")
        if(lines)
            message(SEND_ERROR "${file} calls the system, which is for core/base/os alone: ${lines}")
        endif()
    endif()
endforeach()
