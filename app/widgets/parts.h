#pragma once

#include <QBoxLayout>
#include <QProgressBar>
#include <functional>

class QButtonGroup;
class QComboBox;
class QMenu;
class QPushButton;
class QScrollArea;

// Arrangements of standard widgets that many panes share.

namespace tilescope::inline widgets {

/// One entry of a box layout: a widget, a nested layout or, for null, empty space that stretches.
struct LayoutItem {
    LayoutItem(QWidget* own, int factor = 0, Qt::Alignment side = {})
        : widget(own), stretch(factor), alignment(side)
    {
    }
    LayoutItem(QLayout* own, int factor = 0) : layout(own), stretch(factor) {}
    LayoutItem(std::nullptr_t, int factor = 1) : stretch(factor) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
    Qt::Alignment alignment;
};
/// The spacing of the enclosing layout, or else of the style.
constexpr int kUsualSpacing = -1;

/// Lays items out from the top down. Without a parent, the layout is for nesting in another.
QVBoxLayout* stackIn(QWidget* parent, int spacing, const QMargins& margins,
                     std::initializer_list<LayoutItem> items);
/// Likewise from left to right.
QHBoxLayout* rowIn(QWidget* parent, int spacing, const QMargins& margins,
                   std::initializer_list<LayoutItem> items);
/// Lays widgets out from the top down, with no margins. Null stands for a stretch.
QVBoxLayout* stackIn(QWidget* parent, int spacing, std::initializer_list<QWidget*> widgets);
/// Likewise from left to right, in a new widget.
[[nodiscard]] QWidget* rowOf(std::initializer_list<QWidget*> widgets);
/// Likewise from the top down, on a narrow card that stands beside a chart.
[[nodiscard]] QWidget* sideCardOf(std::initializer_list<QWidget*> widgets);
/// The height that a widget asks for at this width.
[[nodiscard]] int heightOf(const QWidget& widget, int width);
/// Scrolls up and down only.
[[nodiscard]] QScrollArea* scrollerOf(QWidget* content);

/// A new tab of the group, whose id is its position. The first tab starts as the checked one.
[[nodiscard]] QPushButton* newTab(QButtonGroup& tabs, const QString& label);
/// A list that is as wide as its items. `description` is for a screen reader.
[[nodiscard]] QComboBox* newFittingBox(const QString& name, const QString& description);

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
