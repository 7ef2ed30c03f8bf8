#pragma once

#include <QSlider>

namespace tilescope::inline editor {

/// A slider over sizes. It stops at every whole number up to 32, and at 16 evenly spaced ones in
/// each doubling beyond, so that small tiles and large problems are both within reach.
class SizeSlider : public QSlider {
    Q_OBJECT
public:
    explicit SizeSlider(QWidget* parent = nullptr);

    /// Puts the handle at `size`, on a track that reaches at least to `largest`.
    void showSize(std::int64_t size, std::int64_t largest);

signals:
    void sizeChosen(std::int64_t size);

private:
    std::vector<std::int64_t> m_stops;
};

} // namespace tilescope::inline editor
