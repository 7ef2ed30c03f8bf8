#include "app/editor/sizes_panel.h"

#include "app/document/kernel_analysis.h"
#include "app/editor/size_slider.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/experiment/launch_parameters.h"
#include "core/experiment/wording.h"

#include <QActionGroup>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <bit>

namespace tilescope::inline editor {
namespace {

constexpr std::array kScales{Scale::Watched, Scale::Real};
constexpr int kBoxWidth = 68;
constexpr int kBoxPadding = 24;

/// One width for a column, so that its digits line up.
int boxWidthFor(const Parameters& column, const QFontMetrics& metrics)
{
    int width = kBoxWidth;
    for (const Parameter& parameter : column)
        width = std::max(width, kBoxPadding + metrics.horizontalAdvance(QString(
                                                  QString::number(parameter.value).size(), '0')));
    return width;
}

/// A tile's slider reaches to the problem's size, and a size's to a power of two beyond itself.
std::int64_t sliderReach(const Parameter& parameter, const Parameters& all,
                         const Document& document)
{
    const auto isSize = [&](const std::string& name) {
        const std::shared_ptr<const Study>& study = document.study();
        return mentions(document.experiment().program, name) &&
               (!study || std::ranges::count(study->tileParameters, name) == 0);
    };
    const bool hasKernel = document.kernels().hasKernel();
    if (const Parameters block = hasKernel ? launchParameters(*document.study()) : Parameters();
        valueOf(block, parameter.name))
        return block.size() == 1 ? 1024 : 32;
    if (isSize(parameter.name)) {
        // A kernel over a vector needs hundreds of elements to fill even a few blocks.
        const bool isLong = hasKernel && parameter.value > 64;
        const std::int64_t usual = document.scale() == Scale::Watched && !isLong ? 64 : 4096;
        return std::max<std::int64_t>(usual,
                                      std::bit_ceil<std::uint64_t>(std::abs(parameter.value)));
    }
    std::int64_t reach = 16;
    for (const Parameter& other : all)
        if (isSize(other.name))
            reach = std::max(reach, other.value);
    return reach;
}

} // namespace

SizesPanel::SizesPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins(8, 0, 8, 0);
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(5);
    m_grid->setColumnStretch(1, 1);

    auto* more = m_more = styled("quiet", new QPushButton(tr("More…")));
    more->setAccessibleName(tr("Add or remove sizes, and choose the input data"));
    more->setToolTip(more->accessibleName());
    connect(more, &QPushButton::clicked, this,
            [this, more] { popUpMenuUnder(*more, [this](QMenu& menu) { fillMenu(menu); }); });
    auto* title = styled("heading", new QLabel(tr("Sizes")));
    m_grid->addLayout(rowIn(nullptr, kUsualSpacing, {}, {title, more, {nullptr, 0}}), 0, 0, 1, 2);

    for (const Scale scale : kScales) {
        const bool isReal = scale == Scale::Real;
        auto* button = styled("switch", new QPushButton(isReal ? tr("real run") : tr("watched")));
        button->setToolTip(
            isReal ? tr("Show the sizes and the machine of the real run")
                   : tr("Show the sizes and the machine that are small enough to watch"));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        connect(button, &QPushButton::clicked, this, [this, scale] { m_document.setScale(scale); });
        m_grid->addWidget(m_scaleButtons[isReal] = button, 0, 2 + isReal);
    }
    connect(&document, &Document::wasReset, this, [this] {
        m_added.clear();
        m_ofLeftOverSteps.clear();
        m_studied.reset();
    });
    connect(&document, &Document::studyChanged, this, &SizesPanel::noteLeftOverSteps);
    for (const auto signal :
         {&Document::experimentChanged, &Document::scaleChanged, &Document::studyChanged})
        connect(&document, signal, this, &SizesPanel::refresh);
}

void SizesPanel::withhold(Withheld withheld)
{
    m_withheld = std::move(withheld);
    m_more->setHidden(m_withheld.menu);
    for (QPushButton* button : m_scaleButtons)
        button->setHidden(m_withheld.otherScale);
    refresh();
}

Parameters SizesPanel::shownAt(Scale scale) const
{
    Parameters shown = m_document.experiment().parametersAt(Scale::Watched);
    const std::shared_ptr<const Study>& study = m_document.study();
    if (study) {
        const Parameters block = launchParameters(*study);
        for (const Parameter& parameter : study->parameters)
            if (!valueOf(shown, parameter.name) &&
                (mentions(m_document.experiment().program, parameter.name) ||
                 valueOf(block, parameter.name)))
                shown.push_back(parameter);
    }
    for (const Parameter& parameter : m_document.experiment().realParameters)
        if (scale == Scale::Real || !valueOf(shown, parameter.name))
            setValue(shown, parameter.name, parameter.value);
    std::erase_if(shown, [this](const Parameter& parameter) {
        return !isInUse(parameter.name) || m_withheld.sizes.contains(parameter.name);
    });
    return shown;
}

bool SizesPanel::isInUse(const std::string& name) const
{
    const Experiment& experiment = m_document.experiment();
    const std::shared_ptr<const Study>& study = m_document.study();
    return mentions(experiment.program, name) || mentions(experiment.reference, name) ||
           m_added.contains(name) || (study && valueOf(launchParameters(*study), name)) ||
           (mentions(experiment.schedule, name) && !m_ofLeftOverSteps.contains(name));
}

/// A step may also fail because of a size's value. That size needs its slider, so sizes are taken
/// for left over only just after the program has changed.
void SizesPanel::noteLeftOverSteps()
{
    const Study& study = *m_document.study();
    const std::optional<Experiment> before = std::exchange(m_studied, study.experiment);
    if (!before || before->schedule != study.experiment.schedule)
        m_ofLeftOverSteps.clear();
    else if (before->program != study.experiment.program)
        for (const Parameter& parameter : study.parameters)
            m_ofLeftOverSteps.insert(parameter.name);
    std::erase_if(m_ofLeftOverSteps, [&](const std::string& name) {
        return std::ranges::any_of(study.scheduled.steps, [&](const StepOutcome& step) {
            return step.verdict != StepOutcome::Verdict::Invalid && mentions(step.text, name);
        });
    });
    std::erase_if(m_added, [&, used = usedParameters(study)](const std::string& name) {
        return valueOf(used, name).has_value();
    });
}

void SizesPanel::refresh()
{
    const std::array values{shownAt(Scale::Watched), shownAt(Scale::Real)};
    if (!std::ranges::equal(m_rows, values[0], {}, &Row::name, &Parameter::name)) {
        for (const Row& row : m_rows) {
            for (QWidget* widget : std::initializer_list<QWidget*>{row.label, row.slider,
                                                                   row.boxes[0], row.boxes[1]}) {
                m_grid->removeWidget(widget);
                widget->hide();
                widget->deleteLater();
            }
        }
        m_rows.clear();
        for (const Parameter& parameter : values[0])
            addRow(parameter.name);
    }
    const bool isReal = m_document.scale() == Scale::Real;
    m_scaleButtons[isReal]->setChecked(true);
    for (std::size_t at = 0; at < m_rows.size(); ++at) {
        const Parameter& active = values[isReal][at];
        m_rows[at].slider->showSize(active.value, sliderReach(active, values[isReal], m_document));
        for (const bool real : {false, true}) {
            QDoubleSpinBox& box = *m_rows[at].boxes[real];
            const QSignalBlocker quiet(box);
            box.setHidden(m_withheld.otherScale && real != isReal);
            box.ensurePolished();
            box.setFixedWidth(boxWidthFor(values[real], box.fontMetrics()));
            if (box.value() != static_cast<double>(values[real][at].value))
                box.setValue(static_cast<double>(values[real][at].value));
        }
    }
}

void SizesPanel::addRow(const std::string& name)
{
    const QString text = QString::fromStdString(name);
    const int place = static_cast<int>(m_rows.size()) + 1;
    Row row{.name = name, .label = styled("code", new QLabel(text)), .slider = new SizeSlider};
    row.label->setMinimumWidth(22);
    row.slider->setAccessibleName(text);
    connect(row.slider, &SizeSlider::sizeChosen, this, [this, name](std::int64_t size) {
        m_document.setParameter(name, size, m_document.scale());
    });
    m_grid->addWidget(row.label, place, 0);
    m_grid->addWidget(row.slider, place, 1);
    for (const Scale scale : kScales) {
        const bool isReal = scale == Scale::Real;
        auto* box = new QDoubleSpinBox; // QSpinBox stops at 2^31
        box->setAccessibleName((isReal ? tr("%1 in the real run") : tr("%1 as watched")).arg(text));
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setAlignment(Qt::AlignRight);
        box->setDecimals(0);
        box->setRange(-1e15, 1e15);
        box->setKeyboardTracking(false);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, name, scale](double value) {
            m_document.setParameter(name, static_cast<std::int64_t>(value), scale);
        });
        m_grid->addWidget(row.boxes[isReal] = box, place, 2 + isReal);
    }
    m_rows.push_back(row);
}

void SizesPanel::fillMenu(QMenu& menu)
{
    menu.addAction(tr("Add a size…"), this, &SizesPanel::askForSize);
    QMenu* removals = menu.addMenu(tr("Remove a size"));
    for (const Parameter& parameter : m_document.experiment().parametersAt(Scale::Real)) {
        removals->addAction(
            QString::fromStdString(parameter.name), this, [this, name = parameter.name] {
                m_document.edit(tr("Remove a size"), [&](Experiment& experiment) {
                    for (Parameters* list : {&experiment.parameters, &experiment.realParameters})
                        std::erase_if(*list,
                                      [&](const Parameter& other) { return other.name == name; });
                });
            });
    }
    removals->setEnabled(!removals->isEmpty());
    menu.addSeparator();

    const Inputs inputs = m_document.experiment().inputs;
    const auto choose = [this](Inputs chosen) {
        m_document.edit(tr("Change the input data"),
                        [&](Experiment& experiment) { experiment.inputs = chosen; });
    };
    auto* kinds = new QActionGroup(&menu);
    for (const auto& [kind, label] :
         {std::pair(Inputs::Kind::Random, tr("Random input data")),
          std::pair(Inputs::Kind::Sorted, tr("Sorted input data")),
          std::pair(Inputs::Kind::Ramp, tr("Input data that counts 1 to 7"))}) {
        const Inputs chosen{kind, inputs.seed};
        QAction* action = kinds->addAction(menu.addAction(label, this, [=] { choose(chosen); }));
        action->setCheckable(true);
        action->setChecked(kind == inputs.kind);
    }
    menu.addAction(tr("Draw other random data"), this,
                   [=] { choose({Inputs::Kind::Random, inputs.seed + 1}); });
}

void SizesPanel::askForSize()
{
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Add a size"));
    dialog->setLabelText(tr("Its name, for use in the program and the schedule:"));
    dialog->findChild<QLineEdit*>()->setValidator(
        new QRegularExpressionValidator(QRegularExpression("[A-Za-z_][A-Za-z0-9_]*"), dialog));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        const std::string name = text.toStdString();
        if (!isParameterName(name) || valueOf(shownAt(Scale::Watched), name))
            return;
        m_added.insert(name);
        if (!valueOf(m_document.experiment().parameters, name))
            m_document.setParameter(name, 4, Scale::Watched);
        refresh();
    });
    dialog->open();
}

} // namespace tilescope::inline editor
