tilescope_module(
    SOURCES
        beside.cpp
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
    USES core_base core_lesson app_widgets app_document app_pages app_editor
)
