#include "app/export/gif_writer.h"

#include "app/widgets/allocated.h"

#include <algorithm>
#include <array>
#include <gif_lib.h>
#include <new>
#include <set>
#include <unordered_map>

namespace tilescope::inline exporting {
namespace {

constexpr QRgb kUnchanged = 0; ///< Transparent, and the first colour of every frame.
constexpr int kGifColours = 256;

int appendGifBytes(GifFileType* gif, const GifByteType* bytes, int count)
{
    // An exception must pass neither through giflib nor out of the writer's destructor.
    try {
        static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
    } catch (const std::bad_alloc&) {
        return 0;
    }
    return count;
}

/// Clears the pixels that are as in `shown`. Returns the box around the rest, which is never empty.
QRect keepChanges(QImage& picture, const QImage& shown)
{
    QRect changed;
    for (int y = 0; y < picture.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(picture.scanLine(y));
        const auto* before = reinterpret_cast<const QRgb*>(shown.constScanLine(y));
        for (int x = 0; x < picture.width(); ++x) {
            if (row[x] == before[x])
                row[x] = kUnchanged;
            else if (!changed.contains(x, y))
                changed |= QRect(x, y, 1, 1);
        }
    }
    return changed.isEmpty() ? QRect(0, 0, 1, 1) : changed;
}

/// The palette: the commonest colours exactly, so that flat fills stay true. The antialiased edges
/// share the remaining entries, one for each shade that differs visibly.
QList<QRgb> gifColoursOf(const QImage& picture)
{
    std::unordered_map<QRgb, int> counts;
    for (int y = 0; y < picture.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        for (int x = 0; x < picture.width(); ++x) {
            if (row[x] != kUnchanged)
                ++counts[row[x]];
        }
    }
    std::vector<std::pair<QRgb, int>> ranked(counts.begin(), counts.end());
    std::ranges::sort(ranked, std::greater(),
                      [](auto entry) { return std::pair(entry.second, entry.first); });
    QList<QRgb> colours{kUnchanged};
    std::set<QRgb> shades;
    for (const auto& [colour, count] : ranked) {
        const bool isNewShade = shades.insert(colour & 0xF0F0F0).second;
        if (colours.size() < (isNewShade ? kGifColours : kGifColours / 4))
            colours << colour;
    }
    return colours;
}

} // namespace

GifWriter::GifWriter(QSize size)
    : m_shown(allocated(QImage(size, QImage::Format_ARGB32))),
      m_gif(EGifOpen(&m_bytes, appendGifBytes, nullptr))
{
    requireMemory(m_gif != nullptr);
    m_shown.fill(kUnchanged);
    EGifSetGifVersion(m_gif, true);
    constexpr std::string_view kLoopMark = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
    requireMemory(EGifPutScreenDesc(m_gif, size.width(), size.height(), 8, 0, nullptr) &&
                  EGifPutExtensionLeader(m_gif, APPLICATION_EXT_FUNC_CODE) &&
                  EGifPutExtensionBlock(m_gif, kLoopMark.size(), kLoopMark.data()) &&
                  EGifPutExtensionBlock(m_gif, kForever.size(), kForever.data()) &&
                  EGifPutExtensionTrailer(m_gif));
}

GifWriter::~GifWriter()
{
    EGifCloseFile(m_gif, nullptr);
}

void GifWriter::add(const QImage& picture, int centiseconds)
{
    const QImage whole = allocated(picture.convertToFormat(QImage::Format_ARGB32));
    QImage changes = allocated(whole.copy());
    const QRect box = keepChanges(changes, std::exchange(m_shown, whole));
    changes = allocated(changes.copy(box));
    const QList<QRgb> colours = gifColoursOf(changes);
    QImage indexed = allocated(changes.convertToFormat(QImage::Format_Indexed8, colours));

    std::array<GifColorType, kGifColours> entries{};
    std::ranges::transform(colours, entries.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)),
                            static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject palette{kGifColours, 8, false, entries.data()};
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, centiseconds, 0};
    std::array<GifByteType, 4> control{};
    EGifGCBToExtension(&timing, control.data());
    requireMemory(
        EGifPutExtension(m_gif, GRAPHICS_EXT_FUNC_CODE, control.size(), control.data()) &&
        EGifPutImageDesc(m_gif, box.x(), box.y(), box.width(), box.height(), false, &palette));
    for (int y = 0; y < box.height(); ++y)
        requireMemory(EGifPutLine(m_gif, indexed.scanLine(y), box.width()));
}

std::string GifWriter::finish()
{
    requireMemory(EGifCloseFile(std::exchange(m_gif, nullptr), nullptr));
    // giflib does not check that it wrote the last byte, which follows an empty block.
    requireMemory(m_bytes.ends_with(std::string_view("\0;", 2)));
    return std::move(m_bytes);
}

} // namespace tilescope::inline exporting
