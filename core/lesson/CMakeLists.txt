tilescope_module(
    SOURCES
        answers.cpp
        controls.cpp
        counts.cpp
        course.cpp
        evaluator.cpp
        grading.cpp
        judging.cpp
        lesson.cpp
        lesson_file.cpp
        lesson_text.cpp
        verify.cpp
    USES core_base core_machine core_model core_experiment core_figures
    LIBRARIES PkgConfig::muparser
)
tilescope_embed(core_lesson lessons builtInLessonFiles core/lesson/course.h)
