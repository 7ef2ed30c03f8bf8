#include "app/pages/cpu/cores_text.h"

#include "app/pages/cpu/cpu_scene.h"
#include "core/base/text.h"

namespace tilescope::inline pages::inline cpu {
namespace {

QString lineStateText(CoresFrame::Copy::Line line, const std::string& lineName)
{
    const QString name = QString::fromStdString(lineName);
    switch (line) {
    case CoresFrame::Copy::Line::Absent:
        return CpuScene::tr("It does not hold %1.").arg(name);
    case CoresFrame::Copy::Line::Invalid:
        return CpuScene::tr("Its copy of %1 is invalid: another core wrote to that line.")
            .arg(name);
    case CoresFrame::Copy::Line::Clean:
        return CpuScene::tr("It holds a clean copy of %1.").arg(name);
    case CoresFrame::Copy::Line::Dirty:
        break;
    }
    return CpuScene::tr("It holds %1, and has written to it.").arg(name);
}

QString copyToolTip(const QPointF& point, const CoresLayout::CopyPlace& place,
                    const CoresFrame::Copy& copy, const CacheFrame& frame, const Nest& nest)
{
    for (std::size_t at = 0; at < place.slotBoxes.size(); ++at) {
        if (!place.slotBoxes[at].contains(point))
            continue;
        if (const CacheFrame::Slot& slot = copy.ways[at]; slot.array != CacheFrame::kNoArray)
            return (slot.isDirty ? CpuScene::tr("The line of %1, written to since it came.")
                                 : CpuScene::tr("The line of %1."))
                .arg(QString::fromStdString(slot.name));
        if (copy.lostWays[at].array != CacheFrame::kNoArray)
            return lineStateText(CoresFrame::Copy::Line::Invalid, copy.lostWays[at].name);
    }
    QStringList lines{lineStateText(copy.line, frame.lineName)};
    for (std::size_t array = 0; array < copy.shares.size(); ++array) {
        const QString name = QString::fromStdString(nest.arrays[array].name);
        if (copy.shares[array] >= 0.01)
            lines += CpuScene::tr("%1 fills about %2% of it.")
                         .arg(name)
                         .arg(qRound(100 * copy.shares[array]));
        else if (copy.shares[array] > 0)
            lines += CpuScene::tr("%1 fills under 1% of it.").arg(name);
    }
    return lines.join('\n');
}

} // namespace

QString coreActivityText(const CoresFrame::Core& core)
{
    switch (core.state) {
    case CoresFrame::Core::State::Idle:
        return CpuScene::tr("idle");
    case CoresFrame::Core::State::Starting:
        return CpuScene::tr("starting");
    case CoresFrame::Core::State::Finished:
        return CpuScene::tr("finished");
    case CoresFrame::Core::State::Running:
        break;
    }
    return QString::fromStdString(joined(core.loopValues, ", "));
}

QString coreMissesText(const CoresFrame::Core& core, const Cpu& cpu)
{
    return CpuScene::tr("%1 misses: %2 (coherence: %3)")
        .arg(QString::fromStdString(cpu.levels.front().name),
             QString::fromStdString(withCommas(core.misses)),
             QString::fromStdString(withCommas(core.coherenceMisses)));
}

QString coresToolTip(const QPointF& point, const CoresLayout& layout, const CacheFrame& frame,
                     const Nest& nest, const Cpu& cpu)
{
    const CoresFrame& shown = *frame.cores;
    for (std::size_t core = 0; core < layout.cores.size(); ++core) {
        if (!layout.cores[core].contains(point))
            continue;
        const QString text =
            CpuScene::tr("Core %1: %2").arg(core).arg(coreActivityText(shown.cores[core]));
        return frame.source == Source::Simulated
                   ? text + '\n' + coreMissesText(shown.cores[core], cpu)
                   : text;
    }
    for (std::size_t level = 0; level < layout.levels.size(); ++level) {
        for (std::size_t at = 0; at < shown.levels[level].size(); ++at) {
            const CoresLayout::CopyPlace& place = layout.levels[level].copies[at];
            const CoresFrame::Copy& copy = shown.levels[level][at];
            if (!place.card.contains(point))
                continue;
            const QString name = QString::fromStdString(cpu.levels[level].name);
            const QString title = copy.cores == 1
                                      ? CpuScene::tr("%1 of core %2").arg(name).arg(copy.firstCore)
                                      : CpuScene::tr("%1 of cores %2 to %3")
                                            .arg(name)
                                            .arg(copy.firstCore)
                                            .arg(copy.firstCore + copy.cores - 1);
            return title + '\n' + copyToolTip(point, place, copy, frame, nest);
        }
    }
    return {};
}

} // namespace tilescope::inline pages::inline cpu
