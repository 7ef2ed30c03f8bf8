tilescope_module(
    SOURCES
        csv.cpp
        encoding.cpp
        figure.cpp
        inputs.cpp
        message.cpp
        printable.cpp
        scalar_type.cpp
        text.cpp
        text_file.cpp
        os/cgroup.cpp
        os/topology.cpp
        yaml/documents.cpp
        yaml/keys.cpp
        yaml/patch.cpp
        yaml/reader.cpp
        yaml/version.cpp
        yaml/writer.cpp
    LIBRARIES Iconv::Iconv PkgConfig::hwloc yaml-cpp
)
tilescope_embed(core_base resources resources core/base/resources.h)
