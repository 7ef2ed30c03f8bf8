// The cards of the accelerator's picture: each level's name, loops, remarks and energy.

#include "app/pages/accelerator/accelerator_scene.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/accelerator/constraints.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace tilescope::inline pages::inline accelerator {
namespace {

constexpr qreal kHeadingHeight = 22;
constexpr qreal kNoteGap = 3;

/// A piece of text in a band. Where space is short, the notes with the lowest `need` are left out.
struct Note {
    Message words;
    int need = 0;
    QColor Theme::* colour = &Theme::ink;
    bool isAtFoot = false;
    int lineCount = 0; ///< If not 0, `brief` is shown when the text would wrap.
    Message brief;
};

void drawNotes(const AcceleratorScene& scene, QRectF room, std::vector<Note> notes)
{
    const auto setOf = [&](const Note& note) {
        return RichText(note.words,
                        {kSmallPx, note.isAtFoot ? QFont::Medium : QFont::Normal, note.colour},
                        scene.theme, scene.hues, room.width());
    };
    std::vector<Note*> byNeed;
    for (Note& note : notes) {
        if (note.lineCount > 0 && setOf(note).lineCount() > note.lineCount)
            note.words = note.brief;
        if (!note.words.empty())
            byNeed.push_back(&note);
    }
    std::ranges::stable_sort(byNeed, std::greater(), &Note::need);
    qreal left = room.height() + 2 * kNoteGap;
    for (Note* note : byNeed) {
        const qreal height = setOf(*note).size().height() + kNoteGap;
        if (height > left)
            note->words = {};
        else
            left -= height;
    }
    std::erase_if(notes, [](const Note& note) { return note.words.empty(); });
    const qreal gap = kNoteGap + std::min(5.0, left / static_cast<qreal>(notes.size() + 2));
    for (const Note& note : notes) {
        const RichText text = setOf(note);
        const qreal height = text.size().height();
        text.draw(scene.painter,
                  {room.left(), note.isAtFoot ? room.bottom() + kNoteGap - height : room.top()});
        room.setTop(room.top() + height + gap);
    }
}

/// The band's loops as C, each indented more than the one before.
Note loopsNote(const NestBand& band)
{
    std::vector<std::string> lines;
    std::map<std::string, std::string> axes;
    for (const NestBand::Line& line : band.lines) {
        lines.push_back((band.isSpatial ? line.axis + ": " : std::string(lines.size(), ' ')) +
                        line.text);
        axes[line.axis] += " " + line.name;
    }
    const Message brief = band.isSpatial && !lines.empty()
                              ? msg("across%1, down%2", code(axes.emplace("x", " -").first->second),
                                    code(axes.emplace("y", " -").first->second))
                              : Message();
    return {lines.empty() ? Message() : msg("%1", code(joined(lines, "\u2028"))),
            1,
            &Theme::ink,
            false,
            static_cast<int>(lines.size()),
            brief};
}

/// "now mo 1/2, no 2/2"
Note nowNote(const AcceleratorScene& scene, const NestBand& band)
{
    std::vector<std::string> parts;
    for (const NestBand::Line& line : band.lines) {
        if (scene.run.tiling.extent(line.loop) > 1)
            parts.push_back(fmt::format("{}\u00a0{}\u2060/\u2060{}", line.name,
                                        scene.frame.loops[line.loop] + 1,
                                        scene.run.tiling.most(line.loop, scene.frame.loops) + 1));
    }
    return {parts.empty() ? Message() : msg("now %1", joined(parts, ", ")), 3, &Theme::muted};
}

Note capacityNote(const AcceleratorScene& scene, const NestBand& band)
{
    const std::string needed = withCommas(wordsNeeded(scene.run.tiling, band.level));
    const std::optional<std::int64_t> words = scene.run.machine.levels[band.level].words;
    Note note{band.remark,
              band.fits ? 2 : 6,
              band.fits ? &Theme::ink : &Theme::refusal,
              true,
              1,
              words ? msg("%1 of %2 words", needed, withCommas(*words)) : msg("%1 words", needed)};
    if (band.level < scene.run.arrayLevel()) {
        note.words = msg("%1: %2", band.title, note.words);
        note.brief = msg("%1: %2", band.title, note.brief);
        note.isAtFoot = false;
    }
    note.need = words ? note.need : 0;
    return note;
}

void drawCard(const AcceleratorScene& scene, const AcceleratorLayout::Band& band,
              const QString& title, const QString& remark, std::vector<Note> notes)
{
    fillRounded(scene.painter, band.card, 10, scene.theme.card);
    drawHeading(scene.painter, {band.text.topLeft(), QSizeF(band.text.width(), kHeadingHeight)},
                title, remark, scene.theme);
    drawNotes(scene, band.text.adjusted(0, kHeadingHeight + 3, 0, 0), std::move(notes));
    if (!band.energy.isEmpty())
        scene.painter.fillRect(
            QRectF(band.energy.left() - 18, band.energy.top(), 1, band.energy.height()),
            scene.theme.rule);
}

/// Draws a level's energy or, without a level, the arithmetic's. Returns the height that it took.
qreal drawEnergy(const AcceleratorScene& scene, const QRectF& room, std::optional<int> level)
{
    const AcceleratorCounts& counts = scene.run.counts;
    const double energy = level ? counts.levels[*level].energyPj : counts.macEnergyPj;
    const QString name = level ? QString::fromStdString(scene.run.machine.levels[*level].name)
                               : AcceleratorScene::tr("multiply-adds");
    const auto lineAt = [&](qreal top) {
        return QRectF(room.left(), room.top() + top, room.width(), 20);
    };
    if (room.height() < 40)
        return 0;
    drawNote(scene.painter, lineAt(0), AcceleratorScene::tr("Energy, %1").arg(name), scene.theme);
    drawLabel(scene.painter, lineAt(22), QString::fromStdString(energyText(energy)),
              uiFont(kHeadlinePx, QFont::DemiBold), scene.theme.ink);
    if (room.height() < 70 || energy <= 0)
        return 48;
    const double most = std::max(
        counts.macEnergyPj, std::ranges::max(counts.levels, {}, &BufferCounts::energyPj).energyPj);
    QRectF part = lineAt(50);
    if (!level) {
        part.setWidth(std::max(2.0, room.width() * energy / most));
        fillRounded(scene.painter, part, 2, scene.theme.neutral);
    }
    for (int operand = 0; level && operand < scene.run.tiling.operandCount(); ++operand) {
        const double own = counts.levels[*level].arrays[operand].energyPj;
        if (own <= 0)
            continue;
        part.setWidth(std::max(2.0, room.width() * own / most - 1));
        const QString array = QString::fromStdString(scene.run.tiling.operand(operand).name);
        scene.drawChip(part, operand,
                       textWidth(array, uiFont()) + 6 < part.width() ? array : QString());
        part.moveLeft(part.right() + 1);
    }
    if (room.height() < 96 || !level)
        return 80;
    drawNote(scene.painter, lineAt(76),
             AcceleratorScene::tr("%1 words moved")
                 .arg(QString::fromStdString(withCommas(counts.levels[*level].accesses()))),
             scene.theme);
    return 104;
}

void drawArrayEnergy(const AcceleratorScene& scene)
{
    QRectF room = scene.layout.array.energy;
    const QRectF total = room.adjusted(0, room.height() - 24, 0, 0);
    room.setBottom(total.top() - 8);
    scene.painter.fillRect(QRectF(total.left(), total.top() - 6, total.width(), 1),
                           scene.theme.rule);
    drawLabel(scene.painter, total,
              AcceleratorScene::tr("Total %1")
                  .arg(QString::fromStdString(energyText(scene.run.counts.energyPj))),
              uiFont(kTitlePx, QFont::DemiBold), scene.theme.ink);
    for (int level = scene.run.arrayLevel() - 1; level >= 0; --level)
        room.setTop(room.top() + drawEnergy(scene, room.adjusted(0, 0, 0, -48), level));
    drawEnergy(scene, room, std::nullopt);
}

void drawArrayBand(const AcceleratorScene& scene)
{
    const AcceleratorRun& run = scene.run;
    std::vector<Note> notes;
    for (const NestBand& band : run.bands) {
        if (band.level > run.arrayLevel() || (band.level == run.arrayLevel() && !band.isSpatial))
            continue;
        notes.push_back(loopsNote(band));
        if (!band.isSpatial) {
            notes.push_back(nowNote(scene, band));
            notes.push_back(capacityNote(scene, band));
        }
    }
    for (int operand = 0; operand < run.tiling.operandCount(); ++operand)
        notes.push_back({routeSentence(run, operand), 4, &Theme::muted});
    if (const std::optional<int> tint = scene.tintingOperand(); tint && !scene.layout.showsValues)
        notes.push_back({msg("Bright PEs work, and keep %1", code(run.tiling.operand(*tint).name)),
                         3, &Theme::muted});
    const std::int64_t pes = std::ssize(scene.frame.pes);
    notes.push_back({msg("%1 of %2 PEs busy (%3)", withCommas(scene.frame.busyPes), withCommas(pes),
                         percentText(scene.frame.busyPes / static_cast<double>(pes))),
                     5, &Theme::ink, true});
    const QString shape =
        run.array().isSystolic ? AcceleratorScene::tr("%1 × %2, systolic") : QString("%1 × %2");
    drawCard(scene, scene.layout.array, AcceleratorScene::tr("PE array"),
             shape.arg(run.array().fanoutX).arg(run.array().fanoutY), std::move(notes));
    if (!scene.layout.array.energy.isEmpty())
        drawArrayEnergy(scene);
}

} // namespace

void AcceleratorScene::drawBands() const
{
    for (const NestBand& band : run.bands) {
        if (band.isSpatial || band.level < run.arrayLevel())
            continue;
        const AcceleratorLayout::BufferBand& bufferBand = layout.bufferBands.at(band.level);
        const std::int64_t copies = run.tiling.count(run.tiling.copyLoops(band.level));
        drawCard(*this, bufferBand, translated(band.title),
                 copies > 1 ? tr("first of %1").arg(copies) : QString(),
                 {loopsNote(band), nowNote(*this, band), capacityNote(*this, band)});
        if (!bufferBand.energy.isEmpty())
            drawEnergy(*this, bufferBand.energy, band.level);
    }
    drawArrayBand(*this);
}

} // namespace tilescope::inline pages::inline accelerator
