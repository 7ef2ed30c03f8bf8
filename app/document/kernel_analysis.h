#pragma once

#include "app/document/worker.h"
#include "core/experiment/study.h"
#include "core/model/gpu/kernel_check.h"
#include "core/model/gpu/line_figures.h"

namespace tilescope::inline document {

class Document;

/// Counts each line of a document's CUDA kernels and checks them for faults, in the background
/// after each edit. A result stays until the next one comes, and names the study that it is of.
class KernelAnalysis : public QObject {
    Q_OBJECT
public:
    struct Counted {
        std::shared_ptr<const Study> study; ///< Null if there are no counts.
        Source source = Source::Simulated;
        std::map<int, LineFigures> lines;
    };

    struct Checked {
        std::shared_ptr<const Study> study; ///< Null if there is no result.
        Result<KernelCheck> check;          ///< It fails if the kernel does, as in an endless loop.
    };

    explicit KernelAnalysis(Document& document);

    /// Whether the document's study launches a kernel that the user wrote.
    [[nodiscard]] bool hasKernel() const { return m_study != nullptr; }
    [[nodiscard]] const Counted& counted() const { return m_counted; }
    [[nodiscard]] const Checked& checked() const { return m_checked; }
    /// Null if the last check found none.
    [[nodiscard]] const KernelFault* fault() const;
    /// Whether a result of this study describes the document as it is now.
    [[nodiscard]] bool isCurrent(const std::shared_ptr<const Study>& study) const;
    /// Whether the work has gone on for long enough to show its progress.
    [[nodiscard]] bool isSlow() const { return m_isSlow; }

    /// Moves the playback to the fault, and plays that one frame.
    void playFault();
    /// Keeps the results that have come so far.
    void stop();

signals:
    void hasKernelChanged();
    void changed();
    void progressed(double fraction);
    /// The playback should be brought into view.
    void faultPlayed();

private:
    void start();
    void noteProgress(double fraction);
    void seekFault();

    Document& m_document;
    Worker* m_worker;
    std::shared_ptr<const Study> m_study;
    Counted m_counted;
    Checked m_checked;
    bool m_isSlow = false;
    bool m_awaitsPlayback = false;
};

} // namespace tilescope::inline document
