#pragma once

#include <QObject>

namespace tilescope::inline window {

/// Within a row of tabs, Qt lets an arrow key check the neighbour but reports no click, so the tab
/// and its page would disagree. While this exists, such a move counts as a click, in any window.
class ArrowClicks : public QObject {
public:
    explicit ArrowClicks(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace tilescope::inline window
