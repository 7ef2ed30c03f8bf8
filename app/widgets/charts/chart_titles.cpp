// How the user retitles a chart.

#include "app/widgets/charts/chart.h"
#include "app/widgets/charts/chart_owner.h"
#include "app/widgets/charts/export_file.h"
#include "app/widgets/name_field.h"
#include "app/widgets/rich_text.h"

#include <QMenu>

namespace tilescope::inline widgets::inline charts {

void Chart::followOwner()
{
    ChartOwner* owner = ChartOwner::of(*this);
    m_figure = owner != nullptr ? retitled(m_given, owner->titles()) : m_given;
    const ChartTitle* title = owner != nullptr ? findTitle(owner->titles(), m_given) : nullptr;
    m_hidesTitle = title != nullptr && !title->holdsFor(m_given);
    if (owner != nullptr)
        connect(owner, &ChartOwner::titlesChanged, this, &Chart::followOwner, Qt::UniqueConnection);
    setAccessibleName(m_figure.title.empty() ? tr("Chart") : translated(m_figure.title));
    setAccessibleDescription(translated(m_figure.subtitle));
    rebuild();
}

bool Chart::canRetitle() const
{
    return !m_given.series.empty() && ChartOwner::of(*this) != nullptr;
}

void Chart::setOwnTitle(const std::string& text, bool holdsForAnyNumbers)
{
    if (!canRetitle())
        return;
    ChartOwner& owner = *ChartOwner::of(*this);
    ChartTitles titles = owner.titles();
    setTitle(titles, m_given, text, holdsForAnyNumbers);
    owner.setTitles(std::move(titles));
}

void Chart::editTitle()
{
    constexpr int kFieldHeight = 26;
    if (!canRetitle())
        return;
    const ChartTitle* own = findTitle(ChartOwner::of(*this)->titles(), m_given);
    const QString text = own != nullptr && !m_hidesTitle ? QString::fromStdString(own->text)
                                                         : translated(m_given.title);
    const auto accept = [this, isFixed = own != nullptr && own->numbers.empty()](
                            const QString& typed) { setOwnTitle(typed.toStdString(), isFixed); };
    auto* field =
        new NameField(*this, {0, 0, width(), kFieldHeight}, text, tr("Title of the chart"), accept);
    field->setPlaceholderText(tr("Leave it empty for the usual title"));
}

void Chart::addActionsTo(QMenu& menu)
{
    menu.addAction(tr("Retitle…"), this, &Chart::editTitle)->setEnabled(canRetitle());
    if (const ChartTitle* found =
            canRetitle() ? findTitle(ChartOwner::of(*this)->titles(), m_given) : nullptr) {
        const std::string text = found->text;
        if (m_hidesTitle)
            menu.addAction(tr("Use my title for these numbers"), this,
                           [this, text] { setOwnTitle(text, false); })
                ->setToolTip(asLiteralHtml(QString::fromStdString(text)));
        QAction* fixed = menu.addAction(tr("Keep my title when the numbers change"), this,
                                        [this, text](bool isOn) { setOwnTitle(text, isOn); });
        fixed->setCheckable(true);
        fixed->setChecked(found->numbers.empty());
        menu.addAction(tr("Remove my title"), this, [this] { setOwnTitle({}, false); });
    }
    menu.addSeparator();
    addExportActions(menu, m_figure, m_hues);
}

} // namespace tilescope::inline widgets::inline charts
