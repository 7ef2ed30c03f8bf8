#include "app/cli/out_of_memory.h"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <system_error>

namespace tilescope::inline cli {
namespace {

const OutOfMemoryExit* activeExit = nullptr; // NOLINT: these handlers can reach nothing else.

bool isOutOfMemory(const std::exception_ptr& thrown)
{
    try {
        if (thrown)
            std::rethrow_exception(thrown);
        return false;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::system_error& error) {
        // This is how a thread fails to get its stack.
        return error.code() == std::errc::resource_unavailable_try_again;
    } catch (...) {
        return false;
    }
}

} // namespace

OutOfMemoryExit::OutOfMemoryExit(std::string message, int status)
    : m_message(std::move(message)), m_status(status), m_formerHandler(std::get_terminate())
{
    activeExit = this;
    std::set_terminate(onTerminate);
    m_formerQtHandler = qInstallMessageHandler(onQtMessage);
}

OutOfMemoryExit::~OutOfMemoryExit()
{
    qInstallMessageHandler(m_formerQtHandler);
    std::set_terminate(m_formerHandler);
}

void OutOfMemoryExit::endProgram() const
{
    static_cast<void>(std::fputs(m_message.c_str(), stderr));
    std::_Exit(m_status);
}

void OutOfMemoryExit::onTerminate()
{
    if (isOutOfMemory(std::current_exception()))
        activeExit->endProgram();
    activeExit->m_formerHandler();
    std::abort();
}

void OutOfMemoryExit::onQtMessage(QtMsgType type, const QMessageLogContext& context,
                                  const QString& text)
{
    // Qt converts large images in threads, and would wait for ever for one that did not start.
    if (text.startsWith(u"QThread::start: Thread creation error"))
        activeExit->endProgram();
    if (activeExit->m_formerQtHandler != nullptr)
        activeExit->m_formerQtHandler(type, context, text);
}

} // namespace tilescope::inline cli
