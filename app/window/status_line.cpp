#include "app/window/status_line.h"

#include "app/document/kernel_analysis.h"
#include "app/document/live_check.h"
#include "app/document/runs.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "app/window/run_result.h"
#include "core/model/measured/checking.h"

#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>

namespace tilescope::inline window {

StatusLine::StatusLine(Document& document, OpenedFile* file, QWidget* parent)
    : QFrame(parent),
      m_document(document),
      m_file(file),
      m_state(styled("muted", new QLabel)),
      m_bar(new ProgressBar(tr("Progress of the real run"))),
      m_place(styled("muted", new QLabel))
{
    styled("pane", this);
    setFixedHeight(28);
    m_bar->setFixedWidth(160);
    for (QLabel* label : {m_state, m_place}) {
        label->setTextFormat(Qt::PlainText);
        label->setMinimumWidth(1); // long text is cut off, and does not widen the window
    }
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(24, 0, 24, 0);
    row->setSpacing(14);
    row->addWidget(m_state);
    row->addWidget(m_bar);
    row->addStretch();
    auto* result = new RunResult(this);
    result->follow(&document.runs());
    row->addWidget(m_place);
    row->addWidget(result);
    connect(result, &QPushButton::clicked, this, &StatusLine::resultWanted);

    connect(&document, &Document::verdictsChanged, this, &StatusLine::refresh);
    connect(&document.liveCheck(), &LiveCheck::changed, this, &StatusLine::refresh);
    connect(&document.kernels(), &KernelAnalysis::changed, this, &StatusLine::refresh);
    connect(&document.runs(), &Runs::changed, this, &StatusLine::refresh);
    if (file != nullptr)
        connect(file, &OpenedFile::changed, this, &StatusLine::refresh);
    connect(&document.runs(), &Runs::progressed, m_bar, &ProgressBar::setShare);
    refresh();
}

QString StatusLine::text() const
{
    return m_state->text();
}

void StatusLine::addWidget(QWidget* widget)
{
    layout()->addWidget(widget);
}

void StatusLine::refresh()
{
    m_state->setText(m_document.experiment().trace ? tr("An address trace is open")
                                                   : proofText() + "  ·  " + runText());
    m_bar->setBusy(m_document.runs().isRunning());
    if (m_file == nullptr)
        return;
    const QString name = QFileInfo(m_file->path()).fileName();
    m_place->setText(!m_file->hasUnsavedWork() ? name
                     : name.isEmpty()          ? tr("Not saved")
                                               : tr("%1, with unsaved changes").arg(name));
}

QString StatusLine::proofText() const
{
    if (m_document.problem())
        return tr("The program has an error");
    if (!m_document.study())
        return tr("Reading the program");
    const KernelAnalysis& kernels = m_document.kernels();
    if (kernels.fault())
        return tr("The kernel has a fault");
    if (m_document.liveCheck().verdict()->isWrong())
        return tr("The program computes wrong results");
    if (kernels.hasKernel())
        return !kernels.checked().study  ? tr("The kernel is not checked yet")
               : kernels.checked().check ? tr("No fault was found in the kernel")
                                         : tr("The kernel's check failed");
    using Verdict = StepOutcome::Verdict;
    const std::vector<StepOutcome>& steps = m_document.study()->scheduled.steps;
    const auto count = [&](Verdict verdict) {
        return std::ranges::count(steps, verdict, &StepOutcome::verdict);
    };
    if (steps.empty())
        return tr("No steps yet");
    if (count(Verdict::Unproved) > 0)
        return tr("Proving the steps");
    if (count(Verdict::Proved) == std::ssize(steps))
        return m_document.scale() == Scale::Real ? tr("Every step is proved at the real size")
                                                 : tr("Every step is proved at the watched size");
    return tr("Steps proved: %1 of %2").arg(count(Verdict::Proved)).arg(steps.size());
}

QString StatusLine::runText() const
{
    const Runs& runs = m_document.runs();
    if (runs.isRunning())
        return tr("compiling, checking and timing");
    if (runs.failure())
        return tr("the real run failed");
    if (!runs.current())
        return tr("not run for real yet");
    const Measurement& found = runs.current()->measurement;
    const bool isCorrect = found.verdict == Measurement::Verdict::Correct;
    const QString verdict =
        isCorrect && !found.isCompared ? tr("the real run had nothing to be compared with")
        : isCorrect ? translated(msg("the real run matches %1", referenceName(found.referenceKind)))
        : found.verdict == Measurement::Verdict::Wrong ? tr("the real run gives a wrong result")
                                                       : tr("the real run could not be verified");
    const QString device = QString::fromStdString(found.device);
    if (found.isRecorded)
        return verdict + "  ·  " + tr("recorded on %1").arg(device);
    return found.gflops > 0 ? verdict + "  ·  " + tr("measured on %1").arg(device) : verdict;
}

} // namespace tilescope::inline window
