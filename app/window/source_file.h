#pragma once

#include "app/document/c_import.h"
#include "app/window/opened_file.h"

class QFileSystemWatcher;
class QTimer;

namespace tilescope::inline window {

/// The C, C++ or CUDA file that the document is made from. It converts the file in the background,
/// and again whenever it changes on disk. That lasts until the document is saved or replaced.
class SourceFile : public QObject {
    Q_OBJECT
public:
    SourceFile(Document& document, OpenedFile& opened, QObject* parent);

    /// Starts the document afresh from the file. On failure the document stays as it was.
    void open(const QString& path, const ImportOptions& options);
    /// Takes another of the file's kernels, as a step that can be undone.
    void pick(const QString& kernel);
    /// Takes the file's new text in place of the edited program, as a step that can be undone.
    void reload();
    /// Follows the file that another follows, without loading it again.
    void continueFrom(const SourceFile& other);
    /// Gives up on a file that has not been loaded yet.
    void cancelOpening();
    void close();

    /// Empty if there is no such file.
    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] const std::vector<std::string>& kernels() const { return m_kernels; }
    [[nodiscard]] const std::string& kernel() const { return m_kernel; }
    /// Whether the file has changed, but is not loaded because the program has been edited here.
    [[nodiscard]] bool isWaiting() const { return m_waiting.has_value(); }

signals:
    void changed();
    void noticed(const Diagnostic& diagnostic);
    /// The file has been loaded without a note, so any earlier one is out of date.
    void settled();

private:
    enum class Reason { Opened, Picked, ChangedOnDisk };

    void read(Reason reason);
    void take(CFileReading reading, Reason reason);
    void watch(const InputFiles& files);
    void tellNotes(const ImportedC& imported);

    Document& m_document;
    OpenedFile& m_opened;
    Worker* m_reader;
    QFileSystemWatcher* m_watcher;
    QTimer* m_pause; ///< An editor may save a file in several steps.
    QString m_path;
    ImportOptions m_options;
    std::vector<std::string> m_kernels;
    std::string m_kernel;
    std::optional<Experiment> m_loaded; ///< As it was last taken from the file.
    std::optional<ImportedC> m_waiting;
    bool m_isStarting = false; ///< The document is being reset by this object.
};

} // namespace tilescope::inline window
