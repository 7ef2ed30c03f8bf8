#pragma once

#include "app/widgets/hues.h"
#include "core/experiment/gestures/gesture.h"

#include <QWidget>

namespace tilescope::inline pages::inline gestures {

/// Floats over the window during a gesture, and says what it writes and what that changes.
class PreviewCard : public QWidget {
    Q_OBJECT
public:
    struct Content {
        Message title;
        std::vector<TextChange> changes;
        Message problem;
        bool isRefused = false; ///< Otherwise the problem is only a warning.
        std::vector<Total> totals;
        Message source;
        bool isPending = false; ///< The problem and the totals are still those of a moment ago.
        Message keys;
    };

    explicit PreviewCard(QWidget& window);

    void setContent(Content content, const Hues& hues);
    /// Goes to the first side of a part of the window where it fits: below, right, left or above.
    void moveBeside(const QRect& part);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Returns the height that the content takes. Without a painter, it only measures.
    qreal layOut(QPainter* painter) const;

    Content m_content;
    Hues m_hues;
};

/// The card, with its shadow, of anything that floats over the window. The shadow takes
/// `kShadowPixels` on each side of `area`.
void drawFloatingCard(QPainter& painter, const QRect& area, const QColor& border);
constexpr int kShadowPixels = 6;

} // namespace tilescope::inline pages::inline gestures
