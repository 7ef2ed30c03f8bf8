#pragma once

#include <QImage>
#include <new>

namespace tilescope::inline widgets {

/// For a call into Qt or giflib that works in memory, and so can fail only for lack of that.
inline void requireMemory(bool hasSucceeded)
{
    if (!hasSucceeded)
        throw std::bad_alloc();
}

/// Throws if the image is null. Short of memory, Qt gives a null image, and then silently draws and
/// saves nothing.
[[nodiscard]] inline QImage allocated(QImage image)
{
    requireMemory(!image.isNull());
    return image;
}

/// Qt 6.4 takes about 50 MB to finish a page of a PDF. It does that in a painter's destructor too,
/// where a failure would end the program. Hold this while painting, and free it just before.
[[nodiscard]] inline QByteArray memoryForPdfPage()
{
    return {qsizetype{64} << 20, Qt::Uninitialized};
}

} // namespace tilescope::inline widgets
