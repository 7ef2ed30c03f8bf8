#pragma once

#include "app/pages/page.h"

namespace tilescope::inline window {

/// One kind of page for the middle of the window.
struct PageKind {
    QString name;  ///< As `export --view` spells it. It never changes.
    QString label; ///< On its tab: one short word.
    std::function<bool(const Study&)> suits;
    std::function<Page*(Document&)> make;
    bool isWide = false; ///< It takes the place of the charts too.
    /// What a lesson may open the page on.
    std::vector<std::string> topics;
    bool isAboutSpeed = false; ///< Its tab stands in a second row, under the one called Speed.
};

/// In the order of their tabs. The first suits every study.
[[nodiscard]] std::vector<PageKind> pageKinds();

} // namespace tilescope::inline window
