#pragma once

#include "core/lesson/lesson.h"

#include <set>

// A lesson's controls arrive one at a time. docs/lessons.md tells what introduces each.

namespace tilescope::inline lesson {

/// What a lesson has introduced up to one of its steps.
struct LessonControls {
    bool hasAll = false;
    /// Of pages, of the code's tabs, and of the `controlNames`.
    std::set<std::string> names;
    /// The sizes of the step's experiment that have no slider yet.
    std::set<std::string> withheldSizes;

    [[nodiscard]] bool has(const std::string& name) const { return hasAll || names.contains(name); }
};

/// What the key `controls` may name, besides pages and sizes.
[[nodiscard]] std::vector<std::string> controlNames();

/// The labels on the pages' tabs, by the pages' names. A page may have one in each language.
using PageLabels = std::multimap<std::string, std::string>;

/// The controls that the steps up to `place` use, point at, ask for or name in their words. What
/// that step's answer reveals counts only once it `isAnswered`. A lesson with neither English nor
/// Korean words has all controls, since there is no telling which it names.
[[nodiscard]] LessonControls controlsAt(const Lesson& lesson, int place, bool isAnswered,
                                        const PageLabels& labels);

} // namespace tilescope::inline lesson
