#include "app/widgets/parts.h"

#include "app/widgets/style_sheet.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace tilescope::inline widgets {
namespace {

void addAll(QBoxLayout& layout, std::initializer_list<QWidget*> widgets)
{
    for (QWidget* widget : widgets)
        widget != nullptr ? layout.addWidget(widget) : layout.addStretch(1);
}

template <typename Box>
Box* boxIn(QWidget* parent, int spacing, const QMargins& margins,
           std::initializer_list<LayoutItem> items)
{
    auto* box = new Box(parent);
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const LayoutItem& item : items) {
        if (item.widget != nullptr)
            box->addWidget(item.widget, item.stretch, item.alignment);
        else if (item.layout != nullptr)
            box->addLayout(item.layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

} // namespace

QVBoxLayout* stackIn(QWidget* parent, int spacing, const QMargins& margins,
                     std::initializer_list<LayoutItem> items)
{
    return boxIn<QVBoxLayout>(parent, spacing, margins, items);
}

QHBoxLayout* rowIn(QWidget* parent, int spacing, const QMargins& margins,
                   std::initializer_list<LayoutItem> items)
{
    return boxIn<QHBoxLayout>(parent, spacing, margins, items);
}

QVBoxLayout* stackIn(QWidget* parent, int spacing, std::initializer_list<QWidget*> widgets)
{
    QVBoxLayout* column = stackIn(parent, spacing, {}, {});
    addAll(*column, widgets);
    return column;
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QWidget;
    addAll(*rowIn(row, 8, {}, {}), widgets);
    return row;
}

QWidget* sideCardOf(std::initializer_list<QWidget*> widgets)
{
    auto* card = styled("card", new QFrame);
    card->setFixedWidth(300);
    addAll(*stackIn(card, 10, {14, 14, 14, 14}, {}), widgets);
    return card;
}

int heightOf(const QWidget& widget, int width)
{
    return widget.hasHeightForWidth() ? widget.heightForWidth(width) : widget.sizeHint().height();
}

QScrollArea* scrollerOf(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(content);
    return area;
}

QPushButton* newTab(QButtonGroup& tabs, const QString& label)
{
    auto* tab = styled("tab", new QPushButton(label));
    tab->setCheckable(true);
    tab->setChecked(tabs.buttons().isEmpty());
    tabs.addButton(tab, static_cast<int>(tabs.buttons().size()));
    return tab;
}

QComboBox* newFittingBox(const QString& name, const QString& description)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(description);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return box;
}

ProgressBar::ProgressBar(const QString& name)
{
    setAccessibleName(name);
    setRange(0, 1000);
    setTextVisible(false);
}

void ProgressBar::setBusy(bool isBusy)
{
    if (!isBusy)
        setShare(0);
    setVisible(isBusy);
}

void popUpMenu(QWidget& parent, const QPoint& screenPoint, const std::function<void(QMenu&)>& fill)
{
    auto* menu = new QMenu(&parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    fill(*menu);
    menu->popup(screenPoint);
}

void popUpMenuUnder(QWidget& button, const std::function<void(QMenu&)>& fill)
{
    // A child of the button would take on its look.
    popUpMenu(*button.parentWidget(), button.mapToGlobal(button.rect().bottomLeft()), fill);
}

QString asLiteralLabel(QString text)
{
    return text.replace('&', "&&");
}

} // namespace tilescope::inline widgets
