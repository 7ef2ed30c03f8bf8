#include "app/editor/cuda_follower.h"

#include "app/document/player.h"
#include "app/editor/loop_gutter.h"

namespace tilescope::inline editor {

CudaFollower::CudaFollower(Document& document, QWidget* card)
    : CardFooter(card), m_document(document)
{
    setAccessibleName(tr("Values of the loops"));
    setFixedHeight(QFontMetrics(codeFont(kSmallPx)).height() + 7);
    connect(&document.player(), &Player::frameChanged, this, [this] {
        if (isVisible())
            followFrame();
    });
}

void CudaFollower::setListing(std::shared_ptr<const Study> study,
                              std::optional<CudaListing> listing)
{
    m_study = std::move(study);
    m_listing = std::move(listing);
    followFrame();
}

std::string CudaFollower::nameOf(const std::string& loop) const
{
    return m_listing ? m_listing->nameOf(loop) : loop;
}

void CudaFollower::followFrame()
{
    const Player& player = m_document.player();
    CudaListing::Marks marks;
    if (m_listing && player.frame() && player.study() && isSameRun(*player.study(), *m_study))
        marks = m_listing->marksAt(player.frame()->codePosition);
    m_runningLines = std::move(marks.runningLines);
    QStringList values;
    for (const auto& [name, value] : marks.values)
        values << QString::fromStdString(name) + " = " + QString::number(value.low) +
                      (value.high > value.low ? ".." + QString::number(value.high) : "");
    setAccessibleDescription(values.join(", "));
    update();
    emit changed();
}

void CudaFollower::showEvent(QShowEvent* event)
{
    CardFooter::showEvent(event);
    followFrame();
}

void CudaFollower::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    drawValueList(painter, drawRule(painter, area, theme), accessibleDescription(), kSmallPx,
                  theme);
}

} // namespace tilescope::inline editor
