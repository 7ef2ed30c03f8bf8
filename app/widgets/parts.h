#pragma once

#include <QBoxLayout>
#include <QProgressBar>
#include <functional>

class QMenu;
class QScrollArea;

// Arrangements of standard widgets that many panes share.

namespace tilescope::inline widgets {

/// Lays widgets out from the top down, with no margins. Null stands for a stretch.
QVBoxLayout* stackIn(QWidget* parent, int spacing, std::initializer_list<QWidget*> widgets);
/// Likewise from left to right, in a new widget.
[[nodiscard]] QWidget* rowOf(std::initializer_list<QWidget*> widgets);
/// Likewise from the top down, on a narrow card that stands beside a chart.
[[nodiscard]] QWidget* sideCardOf(std::initializer_list<QWidget*> widgets);
/// Scrolls up and down only.
[[nodiscard]] QScrollArea* scrollerOf(QWidget* content);

/// A thin bar that shows how much of some work is done.
class ProgressBar : public QProgressBar {
public:
    /// `name` is for a screen reader.
    explicit ProgressBar(const QString& name);

    /// From 0 to 1.
    void setShare(double share) { setValue(qRound(share * maximum())); }
    /// Shows or hides the bar. It appears empty, and keeps its value if it was already visible.
    void setBusy(bool isBusy);
};

/// Shows a menu that deletes itself, without waiting for it.
void popUpMenu(QWidget& parent, const QPoint& screenPoint, const std::function<void(QMenu&)>& fill);
void popUpMenuUnder(QWidget& button, const std::function<void(QMenu&)>& fill);

/// Escapes "&", which a button or a menu would take as the mark of a shortcut key.
[[nodiscard]] QString asLiteralLabel(QString text);

} // namespace tilescope::inline widgets
