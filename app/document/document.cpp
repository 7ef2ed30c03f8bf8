#include "app/document/document.h"

#include "app/document/give_way.h"
#include "app/document/kernel_analysis.h"
#include "app/document/live_check.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/document/versions.h"
#include "core/experiment/annotations.h"
#include "core/experiment/edits.h"
#include "core/experiment/launch_parameters.h"
#include "core/experiment/wording.h"

#include <QElapsedTimer>

namespace tilescope::inline document {

/// Experiments are small, so an edit is simply the whole experiment before and after.
class ExperimentEdit : public QUndoCommand {
public:
    ExperimentEdit(Document& document, Experiment after, const QString& label, QString gesture)
        : QUndoCommand(label),
          m_document(document),
          m_before(document.experiment()),
          m_after(std::move(after)),
          m_gesture(std::move(gesture))
    {
        m_sinceLastChange.start();
    }

    void undo() override { m_document.apply(m_before); }
    void redo() override { m_document.apply(m_after); }
    [[nodiscard]] int id() const override { return m_gesture.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* other) override
    {
        constexpr int kPauseThatEndsAGestureMs = 1200;
        const auto& next = static_cast<const ExperimentEdit&>(*other);
        if (next.m_gesture != m_gesture || m_sinceLastChange.hasExpired(kPauseThatEndsAGestureMs))
            return false;
        m_after = next.m_after;
        m_sinceLastChange.start();
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Experiment m_before;
    Experiment m_after;
    QString m_gesture;
    QElapsedTimer m_sinceLastChange;
};

namespace {

bool hasRefusal(const Study& study)
{
    return std::ranges::any_of(study.scheduled.steps, [](const StepOutcome& step) {
        return step.verdict == StepOutcome::Verdict::Refused ||
               step.verdict == StepOutcome::Verdict::Forced;
    });
}

} // namespace

Document::Document(QObject* parent)
    : QObject(parent),
      m_previewer(new Worker(this)),
      m_prover(new Worker(this)),
      m_player(new Player(this, hold())),
      m_runs(new Runs(*this)),
      m_liveCheck(new LiveCheck(*this)),
      m_kernels(new KernelAnalysis(*this)),
      m_versions(new Versions(*this))
{
}

void Document::reset(Experiment experiment)
{
    m_annotations = std::exchange(experiment.annotations, {});
    m_experiment = std::move(experiment);
    m_scale = Scale::Watched;
    m_history.clear();
    m_player->rewind();
    restudy(false);
    emit wasReset();
    emit scaleChanged();
    emit experimentChanged();
    emit annotationsChanged();
}

Experiment Document::annotatedExperiment() const
{
    Experiment whole = m_experiment;
    whole.annotations = m_annotations;
    return whole;
}

void Document::setAnnotations(Annotations annotations)
{
    if (annotations == *m_annotations)
        return;
    m_annotations = SharedAnnotations(std::move(annotations));
    emit annotationsChanged();
}

void Document::edit(const QString& label, const std::function<void(Experiment&)>& change,
                    const QString& gesture)
{
    Experiment after = m_experiment;
    change(after);
    after.annotations = {};
    if (after == m_experiment)
        return;
    if (m_editing == Editing::Locked)
        emit editRefused();
    else
        m_history.push(new ExperimentEdit(*this, std::move(after), label, gesture));
}

void Document::setEditing(Editing editing)
{
    if (std::exchange(m_editing, editing) != editing)
        emit editingChanged();
}

void Document::setParameter(const std::string& name, std::int64_t value, Scale scale)
{
    const std::int64_t shown = m_study ? valueOf(m_study->parameters, name).value_or(value) : value;
    const auto change = [&](Experiment& experiment) {
        // A default launch's sizes are chosen together, so the others must not change with this
        // one.
        for (const Parameter& other : m_study ? launchParameters(*m_study) : Parameters())
            if (!valueOf(experiment.parameters, other.name) && !mentions(experiment.program, name))
                experiment.parameters.push_back(other);
        // The program may define the size itself; the real scale needs a watched value to vary.
        if (!valueOf(experiment.parameters, name))
            setValue(experiment.parameters, name, shown);
        setValue(scale == Scale::Real ? experiment.realParameters : experiment.parameters, name,
                 value);
    };
    const QString label = QString::fromStdString(name);
    edit(tr("Change %1").arg(label), change, label + (scale == Scale::Real ? " real" : " watched"));
}

const Machine& Document::machineInUse() const
{
    const Machine& named = m_experiment.machineAt(m_scale);
    return m_study && m_study->experiment.machineAt(m_study->scale) == named ? m_study->machine
                                                                             : named;
}

void Document::setMachine(const MachineChoice& machine, const QString& gesture)
{
    const auto change = [&](Experiment& experiment) {
        changeMachine(experiment, m_scale, machine);
    };
    edit(tr("Change the machine"), change, gesture);
}

void Document::replaceStep(Span step, const std::vector<std::string>& steps)
{
    edit(tr("Change the schedule"), [&](Experiment& experiment) {
        experiment.schedule = withStepReplaced(experiment.schedule, step, steps);
    });
}

void Document::setScale(Scale scale)
{
    if (std::exchange(m_scale, scale) == scale)
        return;
    restudy(true);
    emit scaleChanged();
}

void Document::setPinned(std::shared_ptr<const Study> study)
{
    m_pinned = std::move(study);
    emit pinnedChanged();
}

void Document::setHoveredArray(const std::string& name)
{
    if (std::exchange(m_hoveredArray, name) != name)
        emit hoverChanged();
}

void Document::apply(Experiment experiment)
{
    const bool onlySizesChanged =
        experiment.program == m_experiment.program && experiment.schedule == m_experiment.schedule;
    m_experiment = std::move(experiment);
    restudy(onlySizesChanged);
    emit experimentChanged();
}

void Document::restudy(bool onlySizesChanged)
{
    const auto prepare = [this](bool proves) {
        return [experiment = m_experiment, scale = m_scale, results = m_results,
                proves](const Progress& progress) {
            const StudyOptions options{
                .schedule = {.proves = proves}, .assumedSize = kAssumedSize, .results = results};
            return prepareStudy(experiment, scale, options, progress);
        };
    };
    m_showsPreview = false;
    m_previewer->cancel();
    // A legality proof is too slow for a slider. Steps that were legal a moment ago very likely
    // still are, so an unproved study is shown at once. That is not done if a step was refused,
    // since its effect would flash up in the picture.
    const bool showsPreview = onlySizesChanged && m_study && !hasRefusal(*m_study);
    if (showsPreview) {
        m_previewer->run(prepare(false), [this](Result<Study> study) {
            m_showsPreview = study.has_value();
            if (study)
                show(std::move(*study));
        });
    }
    const auto prove = [showsPreview, work = prepare(true)](const Progress& progress) {
        if (showsPreview)
            giveWay(progress);
        return work(progress);
    };
    m_prover->run(prove, [this](Result<Study> study) { finishProof(std::move(study)); });
}

void Document::finishProof(Result<Study> study)
{
    m_previewer->cancel();
    if (!study) {
        m_problem = study.error();
    } else if (m_showsPreview && !hasRefusal(*study)) {
        m_study = std::make_shared<const Study>(std::move(*study));
    } else {
        show(std::move(*study));
        return;
    }
    emit verdictsChanged();
}

void Document::show(Study study)
{
    m_study = std::make_shared<const Study>(std::move(study));
    m_hues = Hues(m_study->nest());
    m_problem.reset();
    m_player->setStudy(m_study);
    emit studyChanged();
    emit verdictsChanged();
}

} // namespace tilescope::inline document
