#include "app/widgets/parts.h"

#include "app/widgets/style_sheet.h"

#include <QMenu>
#include <QScrollArea>

namespace tilescope::inline widgets {
namespace {

void addAll(QBoxLayout& layout, std::initializer_list<QWidget*> widgets)
{
    layout.setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : widgets)
        widget != nullptr ? layout.addWidget(widget) : layout.addStretch(1);
}

} // namespace

QVBoxLayout* stackIn(QWidget* parent, int spacing, std::initializer_list<QWidget*> widgets)
{
    auto* column = new QVBoxLayout(parent);
    column->setSpacing(spacing);
    addAll(*column, widgets);
    return column;
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setSpacing(8);
    addAll(*layout, widgets);
    return row;
}

QWidget* sideCardOf(std::initializer_list<QWidget*> widgets)
{
    auto* card = styled("card", new QFrame);
    card->setFixedWidth(300);
    stackIn(card, 10, widgets)->setContentsMargins(14, 14, 14, 14);
    return card;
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
