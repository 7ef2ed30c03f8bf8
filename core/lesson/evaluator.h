#pragma once

#include "core/lesson/counts.h"
#include "core/lesson/lesson.h"

#include <memory>

namespace tilescope::inline lesson {

/// Evaluates a lesson's expressions, and caches the counts that they need. In an expression,
/// `tiled.L1.misses` is a count of the experiment `tiled`, and `now.L1.misses` is one of the
/// student's current experiment. Only one thread may use it at a time.
class LessonEvaluator {
public:
    /// Its studies share `results`, so that what a window has counted is not counted again.
    explicit LessonEvaluator(std::shared_ptr<const Lesson> lesson,
                             std::shared_ptr<ResultCache> results = std::make_shared<ResultCache>())
        : m_lesson(std::move(lesson)), m_results(std::move(results))
    {
    }

    [[nodiscard]] const Lesson& lesson() const { return *m_lesson; }
    /// Once `progress` cancels, it must stay cancelled. The interrupted counts are not cached.
    void setProgress(Progress progress) { m_progress = std::move(progress); }
    /// Sets the experiment that `now` stands for.
    void setNow(const LessonExperiment& now);

    [[nodiscard]] Result<double> value(const LocatedText& expression);
    /// Evaluates and formats the text between double braces: `expression` or `expression | format`.
    [[nodiscard]] Result<std::string> figure(const LocatedText& inside);
    /// The chapter with every figure evaluated. A figure of `now` that the student's edits have
    /// made unavailable becomes a dash, unless `isStrict`.
    [[nodiscard]] Result<Chapter> filled(Chapter chapter, bool isStrict = false);
    /// The text of one of the lesson's SVG files, with the labels of a filled chapter inserted.
    [[nodiscard]] Result<std::string> picture(const LocatedText& file,
                                              const Chapter& chapter) const;

    /// The study of one of the lesson's experiments, or of "now".
    [[nodiscard]] Result<std::shared_ptr<const Study>> study(const std::string& experiment);
    [[nodiscard]] Result<NamedCounts> counts(const std::string& experiment, CountGroup group);
    /// The counts that the last call of `value` used.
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

/// Formats a whole number in full, and any other to three digits: "5,184", "0.25", "9.33".
[[nodiscard]] std::string countText(double value);

/// Whether `value` is within `percent` per cent of `target`. 0 allows only rounding errors.
[[nodiscard]] bool isNear(double value, double target, double percent);

} // namespace tilescope::inline lesson
