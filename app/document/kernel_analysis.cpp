#include "app/document/kernel_analysis.h"

#include "app/document/document.h"
#include "app/document/player.h"
#include "core/ir/walk.h"
#include "core/model/gpu/gpu_model.h"

namespace tilescope::inline document {
namespace {

using Counted = KernelAnalysis::Counted;
using Checked = KernelAnalysis::Checked;

/// Gives the quick answers first, and then the thorough ones where those fall short.
void analyseKernels(const std::shared_ptr<const Study>& study, const Progress& progress,
                    const std::function<void(const Counted&)>& showCounts,
                    const std::function<void(const Checked&)>& showCheck)
{
    const auto count = [&](Effort effort) {
        const Result<WarpCounts> counts = GpuModel(study->input()).counts(effort, progress);
        if (counts)
            showCounts({study, sourceOfCount(counts->isExact),
                        lineFiguresOf(*counts, *study->machine.as<Gpu>())});
        else if (effort != Effort::Exact)
            showCounts({});
        return !counts || counts->isExact;
    };
    const auto check = [&](Effort effort) {
        const Result<KernelCheck> found = checkKernels(study->input(), effort, progress);
        showCheck({study, found});
        return !found || found->fault || found->coverage != KernelCheck::Coverage::Partial;
    };
    const bool isCounted = count(Effort::BestKnown);
    if (!check(Effort::BestKnown) && progress.proceed())
        check(Effort::Exact);
    if (!isCounted && progress.proceed())
        count(Effort::Exact);
}

} // namespace

KernelAnalysis::KernelAnalysis(Document& document)
    : QObject(&document), m_document(document), m_worker(new Worker(this, document.hold()))
{
    connect(&document, &Document::studyChanged, this, &KernelAnalysis::start);
    connect(&document, &Document::wasReset, this, [this] {
        m_counted = {};
        m_checked = {};
        stop();
    });
    connect(m_worker, &Worker::progressed, this, &KernelAnalysis::noteProgress);
    connect(m_worker, &Worker::busyChanged, this, [this](bool isBusy) {
        if (!isBusy && std::exchange(m_isSlow, false))
            emit changed();
    });
    connect(&document.player(), &Player::loaded, this, &KernelAnalysis::seekFault);
}

const KernelFault* KernelAnalysis::fault() const
{
    return m_checked.check && m_checked.check->fault ? &*m_checked.check->fault : nullptr;
}

bool KernelAnalysis::isCurrent(const std::shared_ptr<const Study>& study) const
{
    return study && study->scale == m_document.scale() &&
           study->experiment == m_document.experiment();
}

void KernelAnalysis::start()
{
    const std::shared_ptr<const Study>& study = m_document.study();
    const bool hadKernel = hasKernel();
    m_study = hasLaunch(study->nest().body) && study->has(Feature::Warps) ? study : nullptr;
    m_awaitsPlayback = false;
    if (m_study) {
        m_worker->stream([this, study](const Progress& progress, const Worker::Deliver& deliver) {
            const auto show = [&](const auto& result, auto member) {
                deliver([this, result, member] {
                    this->*member = result;
                    emit changed();
                });
            };
            analyseKernels(
                study, progress,
                [&](const Counted& counted) { show(counted, &KernelAnalysis::m_counted); },
                [&](const Checked& checked) { show(checked, &KernelAnalysis::m_checked); });
        });
    } else if (hadKernel) {
        m_counted = {};
        m_checked = {};
        stop();
    }
    if (hadKernel != hasKernel())
        emit hasKernelChanged();
}

void KernelAnalysis::noteProgress(double fraction)
{
    if (!m_worker->isBusy())
        return;
    // A slow check must not leave the verdict on an earlier version standing.
    const bool isOutdated = m_checked.study && m_checked.study != m_study;
    if (isOutdated)
        m_checked = {};
    if (!std::exchange(m_isSlow, true) || isOutdated)
        emit changed();
    emit progressed(fraction);
}

void KernelAnalysis::stop()
{
    m_worker->cancel();
    m_isSlow = false;
    emit changed();
}

void KernelAnalysis::playFault()
{
    m_awaitsPlayback = true;
    seekFault();
    emit faultPlayed();
}

void KernelAnalysis::seekFault()
{
    Player& player = m_document.player();
    if (!m_awaitsPlayback || player.study() != m_checked.study)
        return;
    m_awaitsPlayback = false;
    if (fault() && m_checked.check->position) {
        player.seekEvent(*m_checked.check->position);
        player.step(0);
    }
}

} // namespace tilescope::inline document
