#pragma once

#include "core/base/progress.h"

#include <QDeadlineTimer>
#include <QThread>

namespace tilescope::inline document {

/// Waits a few frames, unless the job is cancelled. A job that the user is not waiting for calls
/// this first, so that on a small computer the picture gets the cores while a slider moves.
inline void giveWay(const Progress& progress)
{
    constexpr int kWaitMs = 70;
    for (const QDeadlineTimer end(kWaitMs); !end.hasExpired() && progress.proceed();)
        QThread::msleep(2);
}

} // namespace tilescope::inline document
