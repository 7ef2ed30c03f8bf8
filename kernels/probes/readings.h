#pragma once

#include "core/base/figure.h"

namespace tilescope::inline probes {

/// One line that a probe printed: a name, numbers, and perhaps a last word that is no number.
struct Reading {
    std::string name;
    std::vector<double> numbers;
    std::string word;

    [[nodiscard]] double operator[](std::size_t column) const { return numbers.at(column); }
};

/// All that a probe printed. Asking for what is not there throws std::out_of_range.
class Readings {
public:
    /// The names of readings, each with its label.
    using Labels = std::vector<std::pair<std::string, Message>>;

    Readings(const std::string& text, int threads);

    [[nodiscard]] int threads() const { return m_threads; }
    [[nodiscard]] const std::vector<Reading>& all() const { return m_lines; }
    [[nodiscard]] std::vector<Reading> named(std::string_view name) const;
    [[nodiscard]] Reading last(std::string_view name) const;

    /// A curve from the lines of this name: x is their first column, y is `column` times `scale`.
    [[nodiscard]] Series curve(std::string_view name, std::size_t column, Message label,
                               double scale = 1) const;
    /// A chart with a bar for each label.
    [[nodiscard]] Figure bars(const Labels& labels, std::size_t column, Message unit,
                              double scale = 1) const;

private:
    std::vector<Reading> m_lines;
    int m_threads;
};

/// Adds an interval to a series of a timeline, whose axis is in milliseconds.
void addStretch(Series& series, double lane, double beginSeconds, double endSeconds);

/// A timeline with no lanes yet, and a series for each of these activities.
[[nodiscard]] Figure timelineOf(const std::vector<Message>& activities);

} // namespace tilescope::inline probes
