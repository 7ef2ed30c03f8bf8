tilescope_room(
    SOURCES
        checkup.cpp
        gpu_wording.cpp
        listing.cpp
        measure.cpp
        recordings.cpp
        wording.cpp
    USES core_nest core_job kernels_emit kernels_runner
)
# Whatever measures needs the program that does it.
add_dependencies(kernels_measure tilescope-runner)
