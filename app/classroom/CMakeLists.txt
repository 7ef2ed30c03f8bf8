tilescope_room(
    SOURCES
        cards.cpp
        course_view.cpp
        glossary.cpp
        lesson_pane.cpp
        lesson_session.cpp
        picture_view.cpp
        presenter.cpp
        prose.cpp
        side_column.cpp
        spotlight.cpp
        svg_filter.cpp
        task_panels.cpp
    USES app_charts app_editor core_lesson
)
