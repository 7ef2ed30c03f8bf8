#pragma once

#include "core/lesson/counts.h"
#include "core/lesson/lesson.h"

#include <memory>

namespace tilescope::inline lesson {

/// Works out a lesson's expressions, and keeps the counts that they needed. In an expression,
/// `tiled.L1.misses` is a count of the experiment `tiled`, and `now.L1.misses` one of the
/// student's. One thread uses it at a time.
class Reckoner {
public:
    /// Its studies share `results`, so that what a window has counted is not counted again.
    explicit Reckoner(std::shared_ptr<const Lesson> lesson,
                      std::shared_ptr<ResultCache> results = std::make_shared<ResultCache>())
        : m_lesson(std::move(lesson)), m_results(std::move(results))
    {
    }

    [[nodiscard]] const Lesson& lesson() const { return *m_lesson; }
    /// Once it has said to stop, it must go on saying so. No count made under it is kept then.
    void setProgress(Progress progress) { m_progress = std::move(progress); }
    /// What `now` stands for.
    void setNow(const LessonExperiment& now);

    [[nodiscard]] Result<double> value(const Quoted& expression);
    /// What stands between double braces, `expression` or `expression | format`, as text.
    [[nodiscard]] Result<std::string> figure(const Quoted& inside);
    /// With every figure worked out. One of `now` that the student's edits have taken away is a
    /// dash, unless `isStrict`.
    [[nodiscard]] Result<Chapter> filled(Chapter chapter, bool isStrict = false);
    /// A picture beside the lesson, with the labels of a filled chapter in it.
    [[nodiscard]] Result<std::string> picture(const Quoted& file, const Chapter& chapter) const;

    /// Of an experiment of the lesson, or of "now".
    [[nodiscard]] Result<std::shared_ptr<const Study>> study(const std::string& experiment);
    [[nodiscard]] Result<NamedCounts> counts(const std::string& experiment, CountGroup group);
    /// The counts that the last `value` rested on.
    [[nodiscard]] const NamedCounts& used() const { return m_used; }

private:
    struct Counted {
        std::shared_ptr<const Study> study;
        std::map<CountGroup, NamedCounts> groups;
    };

    [[nodiscard]] const LessonExperiment* experimentCalled(const std::string& name) const;
    [[nodiscard]] Result<double> evaluate(const std::string& expression, int depth);
    [[nodiscard]] Result<double> lookUp(const std::string& name, int depth);

    std::shared_ptr<const Lesson> m_lesson;
    std::shared_ptr<ResultCache> m_results;
    LessonExperiment m_now;
    std::map<std::string, Counted> m_counted;
    NamedCounts m_used;
    Progress m_progress;
};

/// A whole number in full, and any other to three digits: "5,184", "0.25", "9.33".
[[nodiscard]] std::string countText(double value);

/// Whether `value` is within so many per cent of `target`. At 0 only rounding errors are forgiven.
[[nodiscard]] bool isNear(double value, double target, double percent);

} // namespace tilescope::inline lesson
