#include "app/pages/hardware/machine_page.h"

#include "app/pages/hardware/machine_effect.h"
#include "app/pages/hardware/machine_fields.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/machine/description.h"

#include <QScrollArea>

namespace tilescope::inline pages::inline hardware {

MachinePage::MachinePage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_effect(new MachineEffect(document.hold())),
      m_scroll(new QScrollArea)
{
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    stackIn(this, 0, {m_effect, styled("rule", new QFrame), m_scroll})->setStretch(2, 1);

    // The fields follow the experiment and not its study, which a bad machine may have spoilt.
    for (const auto signal : {&Document::experimentChanged, &Document::scaleChanged})
        connect(&document, signal, this, &MachinePage::followDocument);
    followDocument();
}

std::vector<Figure> MachinePage::figures() const
{
    const Message before = msg("Before");
    std::vector<Figure> bars = figuresOfTotals(m_effect->totals(), before, msg("Now"));
    for (Figure& bar : bars)
        if (bar.x.categories.front().pattern == before.pattern)
            bar.machine = describeMachine(m_effect->earlierMachine());
    return bars;
}

void MachinePage::refresh()
{
    followDocument();
    m_effect->setStudy(document().study());
}

void MachinePage::followDocument()
{
    const Machine machine = document().machineInUse();
    if (m_fields && machine.hardware == m_shown.hardware)
        return;
    m_shown = machine;
    if (m_fields && m_fields->setMachine(machine))
        return;
    // One of the old fields may be the caller, so they must outlast this call.
    if (QWidget* old = m_scroll->takeWidget()) {
        old->disconnect(this);
        old->deleteLater();
    }
    m_fields = new MachineFields(machine);
    m_scroll->setWidget(m_fields);
    m_fields->setAutoFillBackground(false);
    m_scroll->viewport()->setAutoFillBackground(false);
    setMargins();
    connect(m_fields, &MachineFields::edited, this, &MachinePage::apply);
    // Queued, since the label has no place until the layout has run.
    connect(
        m_fields, &MachineFields::problemShown, m_fields,
        [this](QWidget* label) { m_scroll->ensureWidgetVisible(label, 0); }, Qt::QueuedConnection);
}

void MachinePage::apply(Machine machine, const QString& gesture)
{
    machine.name.clear();
    // Typed text stays as it is. But another number of levels needs other fields, so the document's
    // change must rebuild them.
    if (MachineForm(machine).levelCount() == MachineForm(m_shown).levelCount())
        m_shown = machine;
    document().setMachine({.machine = std::move(machine)}, gesture);
}

void MachinePage::setMargins()
{
    const int margin = sideMargin(width());
    m_fields->setContentsMargins(margin, 10, margin - 10, 10);
}

void MachinePage::resizeEvent(QResizeEvent*)
{
    setMargins();
}

} // namespace tilescope::inline pages::inline hardware
