#include "app/window/recovery.h"

#include "core/base/text_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

namespace tilescope::inline window {
namespace {

/// A copy is a .tile file whose first line is this comment, and then a path.
constexpr std::string_view kOriginMark = "# Unsaved changes to: ";
constexpr int kCopyDelayMs = 1000;

QString recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           "/tilescope/recovery/";
}

struct UnsavedCopy {
    QString origin;
    std::string text;
};

Result<UnsavedCopy> readCopy(const QString& path)
{
    return readTextFile(path.toStdString()).map([](const std::string& text) -> UnsavedCopy {
        if (!text.starts_with(kOriginMark))
            return {{}, text};
        const std::size_t end = text.find('\n');
        const std::string origin = text.substr(0, end).substr(kOriginMark.size());
        return {QUrl::fromPercentEncoding(origin.c_str()), text.substr(end + 1)};
    });
}

} // namespace

Recovery::Recovery(OpenedFile& file, QObject* parent)
    : QObject(parent),
      m_file(file),
      m_path(recoveryFolder() + QUuid::createUuid().toString(QUuid::Id128) + ".tile"),
      m_lock(m_path + ".lock")
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(kCopyDelayMs);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::update);
    connect(&file, &OpenedFile::changed, this, [this] {
        // The timer is not restarted, or continuous typing would never be saved.
        if (!m_file.hasUnsavedWork())
            update();
        else if (!m_delay.isActive())
            m_delay.start();
    });
}

Recovery::~Recovery()
{
    QFile::remove(m_path);
}

QStringList Recovery::abandoned()
{
    QStringList copies;
    for (const QString& name :
         QDir(recoveryFolder()).entryList({"*.tile"}, QDir::Files, QDir::Time)) {
        if (QLockFile(recoveryFolder() + name + ".lock").tryLock())
            copies << recoveryFolder() + name;
    }
    return copies;
}

QString Recovery::originOf(const QString& copy)
{
    return readCopy(copy).value_or(UnsavedCopy()).origin;
}

void Recovery::restore(const QString& copy)
{
    QLockFile claim(copy + ".lock");
    if (!claim.tryLock() || !QFile::exists(copy))
        return; // another window was quicker
    const Result<void> restored = readCopy(copy).and_then(
        [this](const UnsavedCopy& work) { return m_file.resume(work.origin, work.text); });
    if (!restored) {
        const QString aside = copy + ".unread";
        QFile::rename(copy, aside);
        emit noticed(
            {.message = msg("Cannot restore your unsaved work: %1", restored.error().message),
             .hint = msg("It is set aside as %1.", code(aside.toStdString()))});
    } else if (update()) {
        QFile::remove(copy);
        emit noticed({.kind = Diagnostic::Kind::Note,
                      .message = msg("This work was not saved when Tilescope last stopped."),
                      .hint = msg("Save it to keep it.")});
    }
}

/// False if there is work that could not be copied.
bool Recovery::update()
{
    if (!m_file.hasUnsavedWork()) {
        if (m_lock.isLocked())
            QFile::remove(m_path);
        m_lock.unlock();
        return true;
    }
    QDir().mkpath(recoveryFolder());
    if (!m_lock.isLocked())
        m_lock.tryLock();
    const std::string origin = QUrl::toPercentEncoding(m_file.path(), "/ ").toStdString();
    const Result<void> written = writeFileAtomically(
        m_path.toStdString(), std::string(kOriginMark) + origin + '\n' + m_file.currentText());
    if (!written && !std::exchange(m_hasWarned, true))
        emit noticed({.message = written.error().message,
                      .hint = msg("Unsaved work would not outlive a crash, so save it often.")});
    return written.has_value();
}

} // namespace tilescope::inline window
