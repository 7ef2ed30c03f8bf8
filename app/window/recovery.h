#pragma once

#include "app/window/opened_file.h"

#include <QLockFile>
#include <QTimer>

namespace tilescope::inline window {

/// Keeps a copy of a window's unsaved work on disk, so that it outlives a kill or a power cut.
/// Each window has a copy of its own, and holds a lock on it. One without a lock was left behind.
class Recovery : public QObject {
    Q_OBJECT
public:
    explicit Recovery(OpenedFile& file, QObject* parent = nullptr);
    /// The window closed normally, so its copy is deleted.
    ~Recovery() override;

    /// The copies that were left behind, the latest first.
    [[nodiscard]] static QStringList abandoned();
    /// The file that a copy was edited from. Empty if it had none.
    [[nodiscard]] static QString originOf(const QString& copy);
    /// Opens the work in a copy, and takes it over. One that cannot be read is set aside.
    void restore(const QString& copy);

signals:
    void noticed(const Diagnostic& diagnostic);

private:
    bool update();

    OpenedFile& m_file;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    bool m_hasWarned = false;
};

} // namespace tilescope::inline window
