tilescope_room(
    SOURCES
        canvas.cpp
        grid_painter.cpp
        page.cpp
        picture.cpp
    USES app_document
)
