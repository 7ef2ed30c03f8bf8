#pragma once

#include "app/pages/page.h"

namespace tilescope::inline window {

/// The headings that the pages stand under.
enum class PageGroup { Watch, Analyse, Measure, Improve };
inline constexpr std::array kPageGroups{PageGroup::Watch, PageGroup::Analyse, PageGroup::Measure,
                                        PageGroup::Improve};

[[nodiscard]] QString titleOf(PageGroup group);
/// What its pages are for, in a sentence.
[[nodiscard]] QString purposeOf(PageGroup group);

/// One kind of page for the middle of the window.
struct PageKind {
    QString name;  ///< As `export --view` spells it. It never changes.
    QString label; ///< On its tab: one short word.
    PageGroup group;
    std::function<bool(const Study&)> suits;
    std::function<Page*(Document&)> make;
    bool isWide = false; ///< It takes the place of the charts too.
    /// What a lesson may open the page on.
    std::vector<std::string> topics;
};

/// In the order of their tabs, group by group. The first suits every study.
[[nodiscard]] std::vector<PageKind> pageKinds();

} // namespace tilescope::inline window
