#pragma once

#include "app/document/worker.h"
#include "core/experiment/version.h"

#include <QTimer>

namespace tilescope::inline document {

class Document;

/// A document's real runs: the one under way, and the variants measured so far.
class Runs : public QObject {
    Q_OBJECT
public:
    explicit Runs(Document& document);

    /// Proves the experiment at its real scale, and measures it.
    void start();
    /// The same, for a run that follows an edit without the user's asking.
    void startAutomatically();
    /// Whether the latest run was started so.
    [[nodiscard]] bool wasAutomatic() const { return m_wasAutomatic; }
    /// Measures each of these in turn. One that fails does not stop the others.
    void startEach(std::vector<Version> versions);
    void cancel();
    [[nodiscard]] bool isRunning() const { return m_isRunning; }

    /// Oldest first. Running a variant again replaces its trial.
    [[nodiscard]] const std::vector<Trial>& trials() const { return m_trials; }
    /// The trial of the current experiment, or null.
    [[nodiscard]] const Trial* current() const;
    /// Why the last run gave no trial. An edit clears it.
    [[nodiscard]] const std::optional<Diagnostic>& failure() const { return m_failure; }
    void add(Trial trial);
    void clear();

    [[nodiscard]] const RunOptions& options() const { return m_options; }
    /// Choosing another computer forgets the trials, whose speeds would not compare with its own.
    void setOptions(const RunOptions& options);
    template <typename Value>
    void setOption(Value RunOptions::* option, Value value)
    {
        RunOptions options = m_options;
        options.*option = std::move(value);
        setOptions(options);
    }
    /// Whether each edit is measured as soon as the user pauses.
    void setAutomatic(bool isAutomatic);

    /// Measures any study with the user's options, but never returns a recording, since few of a
    /// search's variants have one. It may be called from a worker, and pauses the document's other
    /// background work meanwhile.
    [[nodiscard]] Measure liveMeasurer() const;
    /// Makes such measurers with any options.
    [[nodiscard]] std::function<Measure(const RunOptions&)> measurers() const;

signals:
    /// The trials, the failure or `isRunning` changed.
    void changed();
    void trialsChanged();
    /// It comes before `trialsChanged`.
    void trialAdded(const Trial& trial);
    void progressed(double fraction);

private:
    void measureVersion(const Version& version);
    void measureNext();
    void followEdit();

    Document& m_document;
    Worker* m_worker;
    QTimer m_pause;
    RunOptions m_options{.acceptsRecording = true};
    std::vector<Trial> m_trials;
    std::vector<Version> m_waiting; ///< Those of `startEach` that have not begun.
    std::optional<Diagnostic> m_failure;
    bool m_isRunning = false;
    bool m_isAutomatic = false;
    bool m_wasAutomatic = false;
};

} // namespace tilescope::inline document
