#pragma once

#include "app/document/worker.h"
#include "app/widgets/canvas.h"
#include "app/widgets/hues.h"
#include "core/experiment/totals.h"

namespace tilescope::inline pages::inline hardware {

/// A study's totals, and what the last change of its machine did to them.
class MachineEffect : public Canvas {
    Q_OBJECT
public:
    explicit MachineEffect(const Hold& hold, QWidget* parent = nullptr);

    void setStudy(const std::shared_ptr<const Study>& study);
    [[nodiscard]] const std::vector<Total>& totals() const { return m_totals; }
    /// The machine of the totals' `before`.
    [[nodiscard]] const Machine& earlierMachine() const { return m_earlierMachine; }
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

private:
    void showScores(const std::shared_ptr<const Study>& study, const Result<Metrics>& scores);

    std::shared_ptr<const Study> m_study; ///< The last that had scores.
    Machine m_earlierMachine;
    Metrics m_scores;
    std::vector<Total> m_totals;
    Message m_headline;
    Message m_subtitle;
    bool m_isRefused = false;
    Hues m_hues;
    Worker* m_worker;
};

} // namespace tilescope::inline pages::inline hardware
