#include "app/document/live_check.h"

#include "app/document/document.h"
#include "core/experiment/reference/reference.h"

namespace tilescope::inline document {

LiveCheck::LiveCheck(Document& document)
    : QObject(&document), m_document(document), m_worker(new Worker(this, document.hold()))
{
    for (const auto signal : {&Document::verdictsChanged, &Document::pinnedChanged})
        connect(&document, signal, this, &LiveCheck::start);
    // A comparison that is slow enough to report progress must not leave the last verdict standing.
    connect(m_worker, &Worker::progressed, this, [this] {
        if (m_worker->isBusy())
            setVerdict({LiveVerdict::State::Undecided, msg("Comparing the results…")});
    });
}

void LiveCheck::start()
{
    const std::shared_ptr<const Study>& study = m_document.study();
    m_worker->cancel();
    if (!m_document.pinned() && !hasReference(m_document.experiment())) {
        if (m_verdict->state != LiveVerdict::State::None)
            setVerdict({});
        return;
    }
    if (!study || m_document.problem()) {
        setVerdict({LiveVerdict::State::Undecided, msg("Not compared: the program has an error")});
        return;
    }
    // An unproved step may yet be refused, and its proof starts the check again.
    if (std::ranges::count(study->scheduled.steps, StepOutcome::Verdict::Unproved,
                           &StepOutcome::verdict) > 0)
        return;
    m_worker->run(
        [study, pinned = m_document.pinned()](const Progress& progress) {
            return liveVerdictOf(*study, pinned.get(), progress);
        },
        [this](LiveVerdict verdict) { setVerdict(std::move(verdict)); });
}

void LiveCheck::setVerdict(LiveVerdict verdict)
{
    m_verdict = std::make_shared<const LiveVerdict>(std::move(verdict));
    emit changed();
}

} // namespace tilescope::inline document
