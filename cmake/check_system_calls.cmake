# Fails if a file calls the system outside the places that docs/install.md lists for a port.
# Run as a test, with SOURCE (the checkout).
cmake_minimum_required(VERSION 3.25)

set(headers "<(sys|linux)/|<(unistd|dlfcn|fcntl|poll|spawn|sched|pthread|signal|termios)\\.h>")
set(calls "\"/(proc|sys|dev)/|clock_gettime")
file(STRINGS ${SOURCE}/docs/install.md rows REGEX "^\\| `(core|kernels|app)/")
file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/core/* ${SOURCE}/kernels/* ${SOURCE}/app/*)
foreach(file IN LISTS files)
    file(STRINGS ${SOURCE}/${file} lines REGEX "${headers}|${calls}")
    cmake_path(GET file PARENT_PATH folder)
    if(lines AND NOT rows MATCHES "`(${file}|${folder})`")
        message(SEND_ERROR "${file} calls the system, and docs/install.md does not say so: ${lines}")
    endif()
endforeach()
