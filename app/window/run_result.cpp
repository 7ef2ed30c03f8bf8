#include "app/window/run_result.h"

#include "app/widgets/style_sheet.h"
#include "core/base/text.h"
#include "core/experiment/outcome/report.h"

#include <QStyle>

namespace tilescope::inline window {
namespace {

QString shortVerdictOf(const Measurement& found)
{
    if (found.verdict == Measurement::Verdict::Wrong)
        return RunResult::tr("Wrong result");
    if (found.verdict == Measurement::Verdict::Unverified)
        return RunResult::tr("Unverified");
    return found.isCompared ? RunResult::tr("Results match") : RunResult::tr("Not compared");
}

QString shortSpeedOf(const Measurement& found)
{
    if (found.isEmulated)
        return RunResult::tr("emulated, not timed");
    if (found.gflops <= 0 && found.seconds.median <= 0)
        return found.isRecorded ? RunResult::tr("recorded, not timed") : RunResult::tr("not timed");
    const std::string speed = found.gflops > 0 ? roundedText(found.gflops) + " GFLOP/s"
                                               : secondsText(found.seconds.median);
    return (found.isRecorded ? RunResult::tr("%1, recorded") : RunResult::tr("%1, measured"))
        .arg(QString::fromStdString(speed));
}

} // namespace

RunResult::RunResult(QWidget* parent) : QPushButton(parent)
{
    styled("result", this);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setToolTip(tr("Shows the details of this real run"));
    hide();
}

void RunResult::follow(const Runs* runs)
{
    m_runs = runs;
    if (runs != nullptr)
        connect(runs, &Runs::changed, this, &RunResult::refresh, Qt::UniqueConnection);
    refresh();
}

void RunResult::refresh()
{
    const bool isFinished = m_runs != nullptr && !m_runs->isRunning() && !m_runs->failure();
    const Trial* trial = isFinished ? m_runs->current() : nullptr;
    if (trial == nullptr) {
        hide();
        return;
    }
    const Measurement& found = trial->measurement;
    setText(QString("%1  ·  %2  ›").arg(shortVerdictOf(found), shortSpeedOf(found)));
    setProperty("isWrong", found.verdict == Measurement::Verdict::Wrong);
    style()->polish(this);
    show();
}

} // namespace tilescope::inline window
