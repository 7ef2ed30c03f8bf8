tilescope_room(
    SOURCES
        documents.cpp
        encoding.cpp
        keys.cpp
        patch.cpp
        reader.cpp
        text_file.cpp
        version.cpp
        writer.cpp
    USES core_base
    LIBRARIES Iconv::Iconv yaml-cpp
)
