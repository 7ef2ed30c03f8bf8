#pragma once

#include "app/document/document.h"
#include "app/widgets/file_reader.h"

#include <QStringList>

namespace tilescope::inline window {

/// The problem, with the file's name and the position put into its message.
[[nodiscard]] Failure inFile(const QString& name, Diagnostic problem);

/// Where a document came from and where it is saved, with the list of recent files.
/// It opens no dialog.
class OpenedFile : public QObject, public FileReader {
    Q_OBJECT
public:
    explicit OpenedFile(Document& document, QObject* parent = nullptr);

    /// Opens a .tile file, or the example of this name. On failure the document stays as it was.
    /// If the file names `trace`, what has been read of that is used.
    [[nodiscard]] Result<void> open(const QString& name,
                                    const std::optional<TraceFile>& trace = {});
    /// Starts from an experiment that has no file yet. `sources` are the C files that it was made
    /// from.
    void startFrom(Experiment experiment, InputFiles sources = {});
    /// The C files now give this program, so it is no unsaved work.
    void followSources(std::string program, InputFiles sources);
    /// Opens what another has open, with its unsaved edits as one step that can be undone.
    void continueFrom(const OpenedFile& other);
    /// Opens the `currentText` of a window that is gone, as unsaved edits to the file at `path`.
    [[nodiscard]] Result<void> resume(const QString& path, const std::string& text);
    [[nodiscard]] Result<void> saveAs(const QString& path);

    /// Empty for an example, or a new experiment.
    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] bool isModified() const { return m_document.annotatedExperiment() != m_saved; }
    /// Whether closing it would lose work. Sliding an example's sizes is not counted.
    [[nodiscard]] bool hasUnsavedWork() const;
    /// What a save would write.
    [[nodiscard]] std::string currentText() const;
    /// Whether another window or program has written the file since it was read or saved here.
    [[nodiscard]] bool isChangedOnDisk() const;

    [[nodiscard]] InputFiles inputFiles() const override;

    /// The latest first.
    [[nodiscard]] static QStringList recentFiles();
    static void remember(const QString& path);

signals:
    /// The path or `isModified` may have changed.
    void changed();

private:
    void adopt(Experiment experiment, std::string text, const QString& path);
    [[nodiscard]] std::filesystem::path folder() const;

    Document& m_document;
    QString m_path;
    std::string m_text; ///< As last read or written, so that a save keeps its comments.
    Experiment m_saved;
    InputFiles m_sources;
};

} // namespace tilescope::inline window
