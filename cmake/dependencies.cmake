# Everything here is a Debian package; scripts/packages.txt lists them.
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport Test)
find_package(QCustomPlotQt6 REQUIRED)
find_package(GIF REQUIRED)
find_package(Iconv REQUIRED)
find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isl REQUIRED IMPORTED_TARGET isl)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc)
# The static library comes first, so that tilescope-runner can be copied to a computer without libuv.
find_library(LIBUV_LIBRARY NAMES libuv_a.a libuv.a uv REQUIRED)
find_program(LRELEASE lrelease PATHS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} NO_DEFAULT_PATH
    REQUIRED)

find_program(CCACHE ccache)
if(CCACHE)
    # The settings let checkouts share results, precompiled headers included. Without the inode
    # cache, those would be read and hashed anew for every file.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_INODECACHE=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# Qt Test defines each target's folder as a macro, which would stop tests sharing a precompiled
# header. Tests find their data in the built-in resources or write it themselves.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
