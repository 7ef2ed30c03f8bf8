#pragma once

#include <QStringList>
#include <vector>

namespace tilescope::inline help {

/// A heading, and the text up to the next one.
struct ManualSection {
    QString heading;
    int level = 1;  ///< 1 for the page's title.
    QString anchor; ///< What a link to it has after the "#", as on GitHub.
    QString text;   ///< Without Markdown's marks.
};

struct ManualPage {
    QString file; ///< "window.md"
    QString part; ///< The heading that the contents list it under.
    QString markdown;
    std::vector<ManualSection> sections; ///< Never empty. The first has the title.

    [[nodiscard]] const QString& title() const { return sections.front().heading; }
};

/// A section that has all the words of a search.
struct ManualMatch {
    QString link; ///< "window.md#keys"
    QString page;
    QString heading;
    QString excerpt;
};

/// The pages under docs/, and one more that shows each schedule step on an example.
struct Manual {
    /// That page's name. It has a section for each step, whose anchor is the step's keyword.
    static constexpr const char* kStepsFile = "steps.md";

    std::vector<ManualPage> pages; ///< In the order of the contents.

    /// The page that a link such as "window.md#keys" leads to, or null.
    [[nodiscard]] const ManualPage* pageOf(const QString& link) const;
    /// Ignores case. Sections with the words in their headings come first, and then those that
    /// have them most often.
    [[nodiscard]] std::vector<ManualMatch> search(const QStringList& words) const;
};

/// It applies and proves every step's example, so call it on a worker.
[[nodiscard]] Manual readManual();

} // namespace tilescope::inline help
