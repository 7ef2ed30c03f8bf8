#include "app/export/animation.h"

#include "app/document/player.h"
#include "app/export/gif_writer.h"
#include "core/base/text_file.h"

#include <QScopeGuard>
#include <cmath>

namespace tilescope::inline exporting {
namespace {

constexpr int kFrameCentiseconds = 8;
constexpr int kLastFrameCentiseconds = 150; // so that the end is seen before the loop starts again
constexpr int kFewestFramesOfAMovement = 3;

} // namespace

std::int64_t usualLastMoment(const Moments& moments, std::int64_t first)
{
    return moments.haveMovement ? std::min(first + 23, moments.count - 1) : moments.count - 1;
}

double usualSeconds(std::int64_t first, std::int64_t last)
{
    return std::clamp(0.5 * static_cast<double>(last - first + 1), 1.0, 12.0);
}

Result<void> exportClip(const QString& path, Page& page, const Study& study, const Clip& clip,
                        ExportOptions options, const Progress& progress)
{
    if (Result<void> known = checkExportSuffix(path, {"gif"}); !known)
        return known;
    const auto restore = qScopeGuard(
        [&page, moment = page.moments().current] { page.showMoment(moment, Player::kStillPhase); });
    const int frames = std::max(2, qRound(clip.seconds * 100 / kFrameCentiseconds));
    const auto moments = static_cast<double>(clip.last - clip.first + 1);
    const bool showsFlights = frames >= kFewestFramesOfAMovement * moments;
    options.pixelRatio = 1;
    GifWriter gif(options.size);
    for (int frame = 0; frame < frames; ++frame) {
        const double share = static_cast<double>(frame) / (frames - 1);
        if (!progress.proceed(share))
            return cancelled();
        const double time = share * moments;
        const double past = std::min(std::floor(time), moments - 1);
        page.showMoment(clip.first + static_cast<std::int64_t>(past),
                        showsFlights ? time - past : 1);
        gif.add(imageOf(captioned(page, study), options),
                frame == frames - 1 ? kLastFrameCentiseconds : kFrameCentiseconds);
    }
    return writeFileAtomically(path.toStdString(), gif.finish());
}

} // namespace tilescope::inline exporting
