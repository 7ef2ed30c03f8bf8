#pragma once

#include "app/window/source_file.h"

class QMenu;

namespace tilescope::inline window {

class Recovery;
class TraceOpener;

/// New, open and save as the user meets them: menus, file dialogs, and the question whether to
/// keep unsaved work.
class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(Document& document, QWidget& window);

    [[nodiscard]] OpenedFile& file() const { return *m_file; }
    [[nodiscard]] SourceFile& source() const { return *m_source; }

    void fillFileMenu(QMenu& menu);
    void addExamples(QMenu& menu);
    /// Opens a .tile file, a C file, an address trace or an example, once unsaved work is dealt
    /// with.
    void open(const QString& name);
    void askToOpen();
    /// Opens an experiment as unsaved work, once the present unsaved work is dealt with.
    void startUnsaved(const Experiment& experiment);
    /// Brings back the work of a window that was killed: any, if `name` is empty, else that on this
    /// file. Other work is only pointed out.
    void recover(const QString& name);
    /// Asks what to do with unsaved work, if there is any. False if the user wants to stay.
    [[nodiscard]] bool mayClose();

signals:
    void startWanted();
    /// A failure, or a note on how a file was read.
    void noticed(const Diagnostic& diagnostic);

private:
    void startNew();
    void askToImport();
    void askForTitle();
    [[nodiscard]] bool mayOverwrite();
    bool save(bool asksForPath);
    bool report(const Result<void>& result);

    Document& m_document;
    QWidget& m_window;
    OpenedFile* m_file;
    Recovery* m_recovery;
    TraceOpener* m_traces;
    SourceFile* m_source;
};

} // namespace tilescope::inline window
