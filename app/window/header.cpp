#include "app/window/header.h"

#include "app/document/runs.h"
#include "app/widgets/language.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "app/window/run_result.h"
#include "core/machine/description.h"
#include "core/machine/presets.h"

#include "app/widgets/parts.h"
#include <QButtonGroup>
#include <QEvent>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>

namespace tilescope::inline window {
namespace {

/// Four tiles: the first three arrays' colours, and an untouched one.
class Logo : public QWidget {
public:
    Logo() { setFixedSize(22, 22); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const std::array hues{0, 1, Hues::kNone, 2};
        for (int row = 0; row < 2; ++row)
            for (int column = 0; column < 2; ++column)
                fillRounded(painter, QRectF(1 + 11 * column, 1 + 11 * row, 9, 9), 2.5,
                            currentTheme().fill(hues[2 * row + column]));
    }
};

QPushButton* withMenu(QPushButton* button, const std::function<void(QMenu&)>& fill)
{
    auto* menu = new QMenu(button);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        fill(*menu);
    });
    button->setMenu(menu);
    button->setProperty("hasMenu", true);
    return button;
}

} // namespace

Header::Header(Document& document, FileActions& files, QWidget* parent)
    : QFrame(parent),
      m_explored(document),
      m_sides(new QButtonGroup(this)),
      m_name(styled("heading", new QLabel("Tilescope"))),
      m_lesson(styled("heading", new QLabel)),
      m_on(styled("muted", new QLabel(tr("on")))),
      m_menus(new QMenuBar),
      m_title(styled("title", new QPushButton)),
      m_machine(withMenu(new QPushButton, [this](QMenu& menu) { fillMachines(menu); })),
      m_compare(new QPushButton(tr("Compare"))),
      m_present(new QPushButton(tr("Present"))),
      m_export(withMenu(new QPushButton(tr("Export")),
                        [this](QMenu& menu) { emit exportsWanted(&menu); })),
      m_run(styled("primary", new QPushButton)),
      m_result(new RunResult(this))
{
    styled("pane", this);
    m_menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_title->setMenu(new QMenu(m_title));
    m_title->setAccessibleName(tr("Examples"));
    files.addExamples(*m_title->menu());
    m_machine->setAccessibleName(tr("Machine in use"));
    m_compare->setCheckable(true);
    m_compare->setToolTip(tr("Pins this experiment, and races it beside your next edits"));
    m_run->setMinimumWidth(130);
    m_run->setToolTip(tr("Compiles this nest at its real size, checks it and times it (Ctrl+R)"));
    m_lesson->setTextFormat(Qt::PlainText);
    m_name->setStyleSheet("font-size: 17px");
    // A long title gives way, and does not widen the window.
    m_title->setMinimumWidth(60);
    m_lesson->setMinimumWidth(60);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(23, 0, 24, 0);
    row->setSpacing(8);
    row->addWidget(new Logo);
    row->addWidget(m_name);
    row->addSpacing(6);
    row->addWidget(m_sidesBox = makeSides(), 0, Qt::AlignVCenter);
    row->addWidget(m_menus);
    row->addSpacing(10);
    for (QWidget* widget : std::array<QWidget*, 4>{m_title, m_lesson, m_on, m_machine})
        row->addWidget(widget);
    row->addStretch();
    for (QPushButton* button : {m_compare, m_present, m_export, m_run})
        row->addWidget(button);
    row->addWidget(m_result);

    connect(m_run, &QPushButton::clicked, this, [this] {
        Runs& runs = m_document->runs();
        runs.isRunning() ? runs.cancel() : runs.start();
    });
    connect(m_compare, &QPushButton::clicked, this, &Header::compare);
    connect(m_present, &QPushButton::clicked, this,
            [this] { emit presentingWanted(!m_isPresenting); });
    connect(m_result, &QPushButton::clicked, this, [this] { emit pageWanted("result"); });
    showExplore();
    setPresenting(false);
}

QWidget* Header::makeSides()
{
    auto* box = styled("sides", new QFrame);
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(0);
    for (const QString& name : {tr("Explore"), tr("Lessons")}) {
        auto* button = styled("side", new QPushButton(name));
        button->setCheckable(true);
        m_sides->addButton(button, row->count());
        row->addWidget(button);
    }
    connect(m_sides, &QButtonGroup::idClicked, this, [this](int id) { emit sideWanted(id == 1); });
    return box;
}

void Header::showExplore()
{
    m_offered = {};
    m_machine->setEnabled(true);
    follow(m_explored);
}

void Header::showLesson(Document& document, const QString& title, bool isLocked, Offered offered)
{
    m_offered = title.isEmpty() ? Offered{false, false, false} : offered;
    m_lessonTitle = title;
    m_machine->setEnabled(!isLocked);
    follow(document);
}

void Header::addControls(QWidget* controls)
{
    auto* row = qobject_cast<QHBoxLayout*>(layout());
    row->insertWidget(row->indexOf(m_compare), controls);
}

void Header::setPresenting(bool isPresenting)
{
    m_isPresenting = isPresenting;
    setFixedHeight(isPresenting ? 44 : 56);
    m_present->setText(isPresenting ? tr("Stop presenting") : tr("Present"));
    m_present->setToolTip(
        isPresenting ? "Esc" : tr("Fills the screen with the picture, for a projector (F5)"));
    refresh();
}

void Header::follow(Document& document)
{
    m_document = &document;
    connect(&document.runs(), &Runs::changed, this, &Header::refresh, Qt::UniqueConnection);
    for (const auto signal : {&Document::experimentChanged, &Document::scaleChanged,
                              &Document::verdictsChanged, &Document::pinnedChanged})
        connect(&document, signal, this, &Header::refresh, Qt::UniqueConnection);
    m_sides->button(&document == &m_explored ? 0 : 1)->setChecked(true);
    refresh();
}

void Header::showParts()
{
    const bool isExplore = m_document == &m_explored;
    m_name->setVisible(width() >= 1500 && !m_isPresenting);
    m_sidesBox->setVisible(!m_isPresenting);
    m_menus->setVisible(!m_isPresenting);
    m_title->setVisible(isExplore);
    m_lesson->setVisible(!isExplore);
    m_on->setVisible(m_offered.machine);
    m_machine->setVisible(m_offered.machine);
    m_compare->setVisible(isExplore && !m_isPresenting);
    m_export->setVisible(m_offered.exports && !m_isPresenting);
    // There is no status line then, so the result takes the place of the button.
    m_result->follow(m_isPresenting ? &m_document->runs() : nullptr);
    m_run->setVisible((m_offered.run || m_document->runs().isRunning()) && m_result->isHidden());
}

void Header::resizeEvent(QResizeEvent*)
{
    refresh();
}

bool Header::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest)
        showTitle();
    return QFrame::event(event);
}

void Header::refresh()
{
    const Experiment& experiment = m_document->experiment();
    const std::string& machine = m_document->machineInUse().name;
    const QString name = machine.empty() ? tr("your machine") : QString::fromStdString(machine);
    m_machine->setText(
        asLiteralLabel(m_machine->fontMetrics().elidedText(name, Qt::ElideRight, 170)));
    m_machine->setToolTip(asLiteralHtml(translated(describeMachine(m_document->machineInUse()))));
    m_compare->setChecked(m_document->pinned() != nullptr);
    m_compare->setEnabled(m_document->study() != nullptr);
    const bool isRunning = m_document->runs().isRunning();
    m_run->setText(isRunning ? tr("Cancel") : tr("Run for real"));
    m_run->setEnabled(isRunning || !(m_document->problem() || experiment.trace));
    showParts();
    showTitle();
}

/// Fits the title into the remaining width: in smaller type if need be, and then cut short.
void Header::showTitle()
{
    const bool isExplore = m_document == &m_explored;
    const std::string& own = m_document->experiment().title;
    const QString title = !isExplore    ? m_lessonTitle
                          : own.empty() ? tr("Untitled")
                                        : translatedTitle(own);
    QWidget* shower = isExplore ? static_cast<QWidget*>(m_title) : m_lesson;
    const int paddingPx = isExplore ? 48 : 4;
    constexpr int kLeastPixels = 14;
    const int others = layout()->sizeHint().width() - shower->sizeHint().width();
    const int room = std::clamp(width() - others - paddingPx, 60, 520);
    const QFont font = fittedFont(uiFont(kTitlePx, QFont::DemiBold), title, room, kLeastPixels);
    const QString shown = QFontMetrics(font).elidedText(title, Qt::ElideRight, room + 1);
    if (const QString style = QString("font-size: %1px").arg(font.pixelSize());
        style != shower->styleSheet())
        shower->setStyleSheet(style);
    if (isExplore)
        m_title->setText(asLiteralLabel(shown));
    else
        m_lesson->setText(shown);
}

void Header::fillMachines(QMenu& menu)
{
    const Machine& current = m_document->machineInUse();
    std::size_t lastKind = 0;
    for (const std::string& name : presetNames()) {
        const Machine machine = presetMachine(name).value_or(current);
        if (std::exchange(lastKind, machine.hardware.index()) != machine.hardware.index())
            menu.addSeparator();
        const QString text = QString::fromStdString(name);
        QAction* action = menu.addAction(text, this, [this, text] { choose(text); });
        action->setCheckable(true);
        action->setChecked(machine == current && name == current.name);
    }
    menu.addSeparator();
    menu.addAction(tr("Edit this machine"), this, [this] { emit pageWanted("machine"); });
    menu.addAction(tr("Open a machine file…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(
            this, tr("Open a machine"), {}, tr("Machines (*.yaml *.yml *.json);;All files (*)"));
        if (!path.isEmpty())
            choose(path);
    });
}

void Header::choose(const QString& machine)
{
    if (const Result<MachineChoice> chosen = chooseMachine(machine.toStdString()))
        m_document->setMachine(*chosen);
    else
        emit failed(chosen.error());
}

void Header::compare()
{
    const bool pins = m_document->pinned() == nullptr;
    m_document->setPinned(pins ? m_document->study() : nullptr);
    if (!pins)
        emit pageWanted("movement");
}

} // namespace tilescope::inline window
