#pragma once

#include "app/pages/page.h"

class QStackedLayout;

namespace tilescope::inline pages::inline comparison {

class ComparisonClock;
class ComparisonView;

/// The pinned study beside the edited one. With nothing pinned, it offers to pin.
class ComparisonPage : public Page {
    Q_OBJECT
public:
    explicit ComparisonPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] std::vector<Figure> figures() const override;
    [[nodiscard]] Moments moments() const override;
    void showMoment(std::int64_t moment, double phase) override;

protected:
    void refresh() override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeEmptyState();
    [[nodiscard]] QLayout* makeControls();
    void pin();

    ComparisonClock* m_clock;
    ComparisonView* m_view;
    QStackedLayout* m_stack;
};

} // namespace tilescope::inline pages::inline comparison
