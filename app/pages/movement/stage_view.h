#pragma once

#include "app/document/player.h"
#include "app/pages/picture.h"

namespace tilescope::inline pages::inline movement {

/// A player's current frame: the picture of its model, and the sentence that explains it.
class StageView : public Canvas {
    Q_OBJECT
public:
    explicit StageView(Player& player, QWidget* parent = nullptr);

    /// The picture and the sentence together, as exported.
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    /// Overrides the player's phase, until that next changes.
    void setPhase(double phase);
    void setHighlight(const std::string& array);
    /// Marks its wrong elements, and names the first of them above the picture.
    void setVerdict(std::shared_ptr<const LiveVerdict> verdict);
    /// Fades the picture, to show that it is of an earlier text.
    void setStale(bool isStale);
    [[nodiscard]] QRect sentenceArea() const;
    void setChosenElement(const std::optional<ArrayElement>& element);
    /// See `Picture::elementAtHand`.
    [[nodiscard]] std::optional<ArrayElement> elementAtHand() const;

signals:
    void elementPicked(const ArrayElement& element);
    void arrayHovered(const std::string& array);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] bool showsWrongResults() const;
    [[nodiscard]] QRectF pictureArea(const QRectF& area) const;
    void drawVerdict(QPainter& painter, const QRectF& area, const Theme& theme) const;
    void showFrame();
    void drawSentence(QPainter& painter, const QRectF& area, const Theme& theme) const;

    Player& m_player;
    std::shared_ptr<const LiveVerdict> m_verdict;
    Picture* m_picture = nullptr;
    std::size_t m_machineKind = 0;
    Hues m_hues;
    std::optional<ArrayElement> m_chosenElement;
    bool m_isStale = false;
};

} // namespace tilescope::inline pages::inline movement
