#pragma once

#include "app/document/worker.h"
#include "app/widgets/hues.h"
#include "core/experiment/study.h"

#include <QUndoStack>

namespace tilescope::inline document {

class KernelAnalysis;
class LiveCheck;
class Player;
class Runs;
class Versions;

/// The open experiment, with its undo history and the study that is computed from it in the
/// background. Every widget edits it through `edit`, and follows its signals.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(QObject* parent = nullptr);

    /// Without its annotations, so that a change to those computes nothing again.
    [[nodiscard]] const Experiment& experiment() const { return m_experiment; }
    /// With them: what a save writes.
    [[nodiscard]] Experiment annotatedExperiment() const;
    [[nodiscard]] const Annotations& annotations() const { return *m_annotations; }
    /// It is no step of the history, so undoing an edit loses no measurement.
    void setAnnotations(Annotations annotations);
    /// Starts afresh: no history, no trials, the watched scale.
    void reset(Experiment experiment);

    /// Makes one undoable change. Changes with the same non-empty `gesture` that follow each other
    /// quickly, such as the ticks of one slider, are undone as one.
    void edit(const QString& label, const std::function<void(Experiment&)>& change,
              const QString& gesture = {});
    void setParameter(const std::string& name, std::int64_t value, Scale scale);
    /// The active scale's machine: the experiment's own, or the GPU that its program needs instead.
    [[nodiscard]] const Machine& machineInUse() const;
    /// Sets the machine of the active scale.
    void setMachine(const MachineChoice& machine, const QString& gesture = {});
    /// Changes the schedule as `withStepReplaced` does.
    void replaceStep(Span step, const std::vector<std::string>& steps);
    [[nodiscard]] QUndoStack& history() { return m_history; }

    /// What the user may do to the experiment. A lesson narrows it.
    enum class Editing {
        Free,
        WithoutGestures, ///< The pictures and the code offer nothing to drag.
        Locked,          ///< Nor does `edit` change anything: it emits `editRefused`.
    };
    [[nodiscard]] Editing editing() const { return m_editing; }
    void setEditing(Editing editing);

    [[nodiscard]] Scale scale() const { return m_scale; }
    void setScale(Scale scale);

    /// The last study that succeeded, at the active scale. Null before the first.
    [[nodiscard]] const std::shared_ptr<const Study>& study() const { return m_study; }
    /// The colours of that study's arrays.
    [[nodiscard]] const Hues& hues() const { return m_hues; }
    /// Why the current experiment has no study.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }

    /// The cache that all its studies share, so that an edit which is undone counts nothing again.
    [[nodiscard]] const std::shared_ptr<ResultCache>& results() const { return m_results; }

    /// The study kept for comparison, or null.
    [[nodiscard]] const std::shared_ptr<const Study>& pinned() const { return m_pinned; }
    void setPinned(std::shared_ptr<const Study> study);

    /// The name of the array under the pointer, in any view, so that the others can highlight it.
    [[nodiscard]] const std::string& hoveredArray() const { return m_hoveredArray; }
    void setHoveredArray(const std::string& name);

    [[nodiscard]] Player& player() const { return *m_player; }
    [[nodiscard]] Runs& runs() const { return *m_runs; }
    [[nodiscard]] Versions& versions() const { return *m_versions; }
    [[nodiscard]] LiveCheck& liveCheck() const { return *m_liveCheck; }
    [[nodiscard]] KernelAnalysis& kernels() const { return *m_kernels; }
    /// For background workers, which must pause while a kernel is timed.
    [[nodiscard]] Hold hold() const { return &RunQueue::ofThisProgram(); }

    /// What the window gives a size that nothing defines, until the user moves its slider.
    static constexpr std::int64_t kAssumedSize = 16;

signals:
    /// Another experiment was opened.
    void wasReset();
    void experimentChanged();
    void annotationsChanged();
    void scaleChanged();
    /// There is a new nest or machine to show. Its steps may not be proved yet.
    void studyChanged();
    /// The steps' verdicts or `problem` changed. It also follows every `studyChanged`.
    void verdictsChanged();
    void pinnedChanged();
    void hoverChanged();
    void editingChanged();
    void editRefused();

private:
    friend class ExperimentEdit;

    void apply(Experiment experiment);
    void restudy(bool onlySizesChanged);
    void show(Study study);
    void finishProof(Result<Study> study);

    Experiment m_experiment;
    SharedAnnotations m_annotations;
    Scale m_scale = Scale::Watched;
    QUndoStack m_history;
    Editing m_editing = Editing::Free;
    std::shared_ptr<const Study> m_study;
    std::shared_ptr<const Study> m_pinned;
    std::shared_ptr<ResultCache> m_results = std::make_shared<ResultCache>();
    Hues m_hues;
    std::optional<Diagnostic> m_problem;
    std::string m_hoveredArray;
    bool m_showsPreview = false; ///< The study is of the current experiment, but not yet proved.
    Worker* m_previewer;
    Worker* m_prover;
    Player* m_player;
    Runs* m_runs;
    LiveCheck* m_liveCheck = nullptr;
    KernelAnalysis* m_kernels = nullptr;
    Versions* m_versions = nullptr;
};

} // namespace tilescope::inline document
