#pragma once

#include <QImage>
#include <memory>

struct GifFileType;

namespace tilescope::inline exporting {

/// Makes a GIF that loops, in memory. Each frame holds only what changed since the one before, in
/// colours of its own.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// The picture is opaque, and of the GIF's size.
    void add(const QImage& picture, int centiseconds);
    /// The file's bytes. Nothing may be added afterwards.
    [[nodiscard]] std::string finish();

private:
    std::string m_bytes;
    QImage m_shown;
    GifFileType* m_gif;
};

} // namespace tilescope::inline exporting
