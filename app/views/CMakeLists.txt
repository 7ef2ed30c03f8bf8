tilescope_room(
    SOURCES
        canvas.cpp
        file_reader.cpp
        grid_painter.cpp
        page.cpp
        picture.cpp
    USES app_document
)
