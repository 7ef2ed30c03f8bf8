#pragma once

#include <QString>
#include <string>

namespace tilescope::inline cli {

/// Memory can run out where nothing catches that: in a worker's thread, in starting one, or in a
/// destructor. While this exists, the program then ends with a message in place of an abort or a
/// hang.
class OutOfMemoryExit {
public:
    OutOfMemoryExit(std::string message, int status);
    OutOfMemoryExit(const OutOfMemoryExit&) = delete;
    OutOfMemoryExit& operator=(const OutOfMemoryExit&) = delete;
    ~OutOfMemoryExit();

private:
    [[noreturn]] void endProgram() const;
    [[noreturn]] static void onTerminate();
    static void onQtMessage(QtMsgType type, const QMessageLogContext& context, const QString& text);

    std::string m_message; ///< Made beforehand, while there is memory.
    int m_status;
    void (*m_formerHandler)();
    QtMessageHandler m_formerQtHandler = nullptr;
};

} // namespace tilescope::inline cli
