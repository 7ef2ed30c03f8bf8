#pragma once

#include "app/pages/page.h"
#include "app/pages/result/result_view.h"
#include "app/widgets/parts.h"

class QPushButton;

namespace tilescope::inline pages::inline result {

/// What the real run of the experiment found: the verdict, the times, and the wrong elements.
class ResultPage : public Page {
    Q_OBJECT
public:
    explicit ResultPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] std::vector<Figure> figures() const override;
    [[nodiscard]] bool isMeasured() const override { return true; }

protected:
    void refresh() override;

private:
    void showTrial(const Trial& trial);
    void showNotice();

    ResultView* m_view;
    QPushButton* m_button;
    ProgressBar* m_progress;
    std::shared_ptr<const Study> m_shown; ///< The study of the trial that is shown.
};

} // namespace tilescope::inline pages::inline result
