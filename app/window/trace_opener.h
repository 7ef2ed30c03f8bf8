#pragma once

#include "app/window/opened_file.h"

#include <QPointer>

class QProgressDialog;

namespace tilescope::inline window {

/// Opens an address trace, or a .tile file that names one. The trace is read in the background,
/// with progress and a way to cancel, and the document changes only once all of it is read.
class TraceOpener : public QObject {
    Q_OBJECT
public:
    TraceOpener(OpenedFile& file, QWidget& window);

    /// Stops any earlier reading. Returns false, and does no more, if the file involves no trace.
    bool open(const QString& name);

signals:
    void failed(const Diagnostic& problem);

private:
    void showProgress(const TraceFile& trace);

    OpenedFile& m_file;
    QWidget& m_window;
    Worker* m_worker;
    QPointer<QProgressDialog> m_progress;
};

} // namespace tilescope::inline window
