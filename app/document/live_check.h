#pragma once

#include "app/document/worker.h"
#include "core/experiment/reference/live_verdict.h"

namespace tilescope::inline document {

class Document;

/// Compares a document's program with its reference, or else with the pinned version, in the
/// background after each edit.
class LiveCheck : public QObject {
    Q_OBJECT
public:
    explicit LiveCheck(Document& document);

    /// Never null. For a moment after an edit, it is still that of the version before.
    [[nodiscard]] const std::shared_ptr<const LiveVerdict>& verdict() const { return m_verdict; }

signals:
    void changed();

private:
    void start();
    void setVerdict(LiveVerdict verdict);

    Document& m_document;
    Worker* m_worker;
    std::shared_ptr<const LiveVerdict> m_verdict = std::make_shared<const LiveVerdict>();
};

} // namespace tilescope::inline document
