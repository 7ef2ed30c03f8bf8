#include "app/pages/hardware/machine_fields.h"

#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/machine/keys.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QWheelEvent>

namespace tilescope::inline pages::inline hardware {
namespace {

constexpr int kLabelWidth = 112;
constexpr int kNarrowestField = 104;
constexpr int kWidestField = 170;
constexpr int kFieldHeight = 27;

struct OverallHeading {
    QString operator()(const Cpu&) const { return MachineFields::tr("Processor and DRAM"); }
    QString operator()(const Gpu&) const { return MachineFields::tr("The GPU"); }
    QString operator()(const Accelerator&) const { return MachineFields::tr("Arithmetic"); }
};

/// The wheel scrolls the page, rather than changing whatever passes under the pointer.
template <typename Box>
class Wheelless : public Box {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// A spin box that holds any text, such as "32 KiB" or "full", and leaves stepping to the form.
class SteppedText : public Wheelless<QAbstractSpinBox> {
public:
    using QAbstractSpinBox::lineEdit;
    std::function<void(bool isUp)> onStep;

    void stepBy(int steps) override { onStep(steps > 0); }

protected:
    /// Undo and redo are the document's, and not the field's own.
    bool event(QEvent* event) override
    {
        const auto* key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        if (key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
            return false;
        return QAbstractSpinBox::event(event);
    }

    [[nodiscard]] StepEnabled stepEnabled() const override
    {
        return buttonSymbols() == NoButtons ? StepNone : StepUpEnabled | StepDownEnabled;
    }
};

QLabel* labelFor(const MachineSetting& setting)
{
    auto* label = styled("muted", new QLabel(translated(setting.label)));
    label->setToolTip(asLiteralHtml(translated(setting.help)));
    return label;
}

QGridLayout* makeGrid()
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    grid->setColumnMinimumWidth(0, kLabelWidth);
    return grid;
}

void markAsWrong(QWidget& editor, bool isWrong)
{
    const QString sheet =
        isWrong
            ? "QAbstractSpinBox, QComboBox { border-color: " + currentTheme().refusal.name() + " }"
            : QString();
    if (editor.styleSheet() != sheet)
        editor.setStyleSheet(sheet);
}

} // namespace

MachineFields::MachineFields(const Machine& machine, QWidget* parent)
    : QWidget(parent),
      m_machine(machine),
      m_form(machine),
      m_problem(new MessageLabel({kSmallPx, QFont::Medium, &Theme::refusal}, this))
{
    setStyleSheet("QComboBox, QAbstractSpinBox { font-size: 13px; padding: 2px 6px; }"
                  "QComboBox { padding-left: 8px; }");
    m_problem->setObjectName("problem");
    QSizePolicy policy = m_problem->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored); // it wraps, and widens no column
    m_problem->setSizePolicy(policy);
    QVBoxLayout* column = stackIn(this, 6, {});
    if (m_form.levelCount() > 0) {
        auto* add = styled("quiet", new QPushButton(tr("+ Add a level")));
        add->setEnabled(std::cmp_less(m_form.levelCount(), kMostLevels));
        connect(add, &QPushButton::clicked, this,
                [this] { emit edited(withAnotherLevel(m_machine), {}); });
        auto* title = styled("heading", new QLabel(tr("Levels")));
        auto* remark = styled("muted", new QLabel(tr("from the arithmetic outwards")));
        column->addLayout(rowIn(nullptr, 10, {}, {title, remark, add, {nullptr, 0}}));
        column->addLayout(makeLevels());
    }
    column->addWidget(
        styled("heading", new QLabel(std::visit(OverallHeading(), machine.hardware))));
    column->addLayout(makeOverall());
    column->addStretch();

    constexpr int kPauseMs = 400;
    m_pause.setInterval(kPauseMs);
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &MachineFields::commit);
    setMachine(machine);
}

QLayout* MachineFields::makeLevels()
{
    QGridLayout* grid = makeGrid();
    const std::vector<MachineSetting>& settings = m_form.settingsOf(0);
    for (int setting = 0; setting < std::ssize(settings); ++setting)
        grid->addWidget(labelFor(settings[setting]), 1 + 2 * setting, 0);
    for (int level = 0; level < m_form.levelCount(); ++level) {
        auto* remove = styled("quiet", new QPushButton("×"));
        remove->setAccessibleName(tr("Remove level %1").arg(level + 1));
        remove->setToolTip(tr("Remove this level"));
        remove->setFixedSize(24, 22);
        connect(remove, &QPushButton::clicked, this,
                [this, level] { emit edited(withoutLevel(m_machine, level), {}); });
        auto* top = new QWidget;
        top->setMaximumWidth(kWidestField);
        top->setFixedHeight(22);
        m_summaries.push_back(styled("muted", new QLabel));
        rowIn(top, 0, {2, 0, 0, 0}, {{m_summaries.back(), 1}, remove});
        remove->setVisible(m_form.levelCount() > 1);
        grid->addWidget(top, 0, 1 + level);
        grid->setColumnStretch(1 + level, 100);
        for (int setting = 0; setting < std::ssize(settings); ++setting)
            addField({level, setting}, *grid, 1 + 2 * setting, 1 + level);
    }
    // Beside a single level there is room to explain each setting.
    const bool explains = m_form.levelCount() == 1;
    for (int setting = 0; explains && setting < std::ssize(settings); ++setting) {
        auto* help = styled("muted", new QLabel(translated(settings[setting].help)));
        help->setWordWrap(true);
        grid->addWidget(help, 1 + 2 * setting, 2);
    }
    grid->setColumnStretch(1 + m_form.levelCount(), explains ? 300 : 1);
    grid->setContentsMargins(0, 0, 0, 6);
    return grid;
}

QLayout* MachineFields::makeOverall()
{
    QGridLayout* grid = makeGrid();
    const std::vector<MachineSetting>& settings = m_form.settingsOf(FormField::kOverall);
    for (int setting = 0; setting < std::ssize(settings); ++setting) {
        const int side = setting % 2;
        QLabel* label = labelFor(settings[setting]);
        label->setIndent(side * 12);
        grid->addWidget(label, setting - side, 2 * side);
        addField({FormField::kOverall, setting}, *grid, setting - side, 2 * side + 1);
        grid->setColumnStretch(2 * side + 1, 100);
    }
    grid->setColumnStretch(4, 1);
    return grid;
}

void MachineFields::addField(FormField place, QGridLayout& grid, int row, int column)
{
    const MachineSetting& setting = m_form.settingsOf(place.level)[place.setting];
    QWidget* editor = nullptr;
    if (setting.choices.empty()) {
        editor = makeTypedField(place);
    } else {
        QComboBox* box = new Wheelless<QComboBox>;
        for (const auto& [value, label] : setting.choices)
            box->addItem(translated(label), QString::fromStdString(value));
        connect(box, &QComboBox::activated, this, [this, box, place] {
            m_form.setText(place, box->currentData().toString().toStdString());
            m_gesture.clear();
            commit();
        });
        editor = box;
    }
    const QString key = QString::fromStdString(setting.key);
    const bool isOverall = place.level == FormField::kOverall;
    editor->setObjectName(isOverall ? key : QString("%1.%2").arg(place.level).arg(key));
    editor->setAccessibleName(
        isOverall ? translated(setting.label)
                  : tr("%1, level %2").arg(translated(setting.label)).arg(place.level + 1));
    editor->setToolTip(asLiteralHtml(translated(setting.help)));
    editor->setFocusPolicy(Qt::StrongFocus);
    editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    editor->setMinimumSize(kNarrowestField, kFieldHeight);
    editor->setMaximumSize(kWidestField, kFieldHeight);
    grid.addWidget(editor, row, column);
    m_fields.push_back({place, editor, &grid, row});
}

QWidget* MachineFields::makeTypedField(FormField place)
{
    const MachineSetting& setting = m_form.settingsOf(place.level)[place.setting];
    auto* box = new SteppedText;
    QLineEdit* line = box->lineEdit();
    line->setPlaceholderText(translated(setting.whenEmpty));
    if (setting.step == MachineSetting::Step::None)
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->onStep = [this, box, line, place](bool isUp) {
        m_form.step(place, isUp);
        line->setText(QString::fromStdString(m_form.text(place)));
        m_gesture = box->objectName();
        commit();
    };
    connect(line, &QLineEdit::textEdited, this, [this, box, place](const QString& text) {
        m_form.setText(place, text.trimmed().toStdString());
        m_gesture = box->objectName();
        m_pause.start();
    });
    connect(box, &QAbstractSpinBox::editingFinished, this, [this] {
        if (m_pause.isActive())
            commit();
    });
    return box;
}

bool MachineFields::setMachine(const Machine& machine)
{
    MachineForm form(machine);
    if (machine.hardware.index() != m_machine.hardware.index() ||
        form.levelCount() != m_form.levelCount())
        return false;
    m_pause.stop();
    m_machine = machine;
    m_form = std::move(form);
    for (const Field& field : m_fields)
        showText(field);
    showProblem(machine);
    return true;
}

void MachineFields::showText(const Field& field)
{
    const QString text = QString::fromStdString(m_form.text(field.place));
    if (auto* box = qobject_cast<QComboBox*>(field.editor))
        box->setCurrentIndex(box->findData(text));
    else
        static_cast<SteppedText*>(field.editor)->lineEdit()->setText(text);
}

void MachineFields::commit()
{
    m_pause.stop();
    const Result<Machine> machine = m_form.read();
    showProblem(machine);
    if (machine && machine->hardware != m_machine.hardware) {
        m_machine = *machine;
        emit edited(m_machine, m_gesture);
    }
}

void MachineFields::showProblem(const Result<Machine>& machine)
{
    m_problem->hide();
    for (const Field& field : m_fields) {
        const bool isCulprit = !machine && MachineForm::fieldOf(machine.error()) == field.place;
        field.grid->removeWidget(m_problem);
        markAsWrong(*field.editor, isCulprit);
    }
    if (machine) {
        for (int level = 0; level < std::ssize(m_summaries); ++level)
            m_summaries[level]->setText(translated(describeLevel(*machine, level)));
        return;
    }
    const Field& culprit =
        *std::ranges::find(m_fields, MachineForm::fieldOf(machine.error()), &Field::place);
    m_problem->setMessage(wordsOf(machine.error()));
    culprit.grid->addWidget(m_problem, culprit.row + 1, 0, 1, -1);
    m_problem->show();
    emit problemShown(m_problem);
}

} // namespace tilescope::inline pages::inline hardware
