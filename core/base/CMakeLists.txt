tilescope_room(
    SOURCES
        inputs.cpp
        message.cpp
        printable.cpp
        scalar_type.cpp
        text.cpp
)
tilescope_embed(core_base resources resources core/base/resources.h)
