#pragma once

#include "app/document/document.h"
#include "app/editor/card_footer.h"
#include "kernels/codegen/cuda_listing.h"

namespace tilescope::inline editor {

/// Follows the animation in generated CUDA. The widget is the footer of that code's card, and lists
/// the values of its variables.
class CudaFollower : public CardFooter {
    Q_OBJECT
public:
    CudaFollower(Document& document, QWidget* card);

    /// The listing is the study's, if it has one.
    void setListing(std::shared_ptr<const Study> study, std::optional<CudaListing> listing);
    /// From 1.
    [[nodiscard]] const std::set<int>& runningLines() const { return m_runningLines; }
    /// What the generated code calls a loop of the scheduled nest.
    [[nodiscard]] std::string nameOf(const std::string& loop) const;

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

signals:
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followFrame();

    Document& m_document;
    std::shared_ptr<const Study> m_study;
    std::optional<CudaListing> m_listing;
    std::set<int> m_runningLines;
};

} // namespace tilescope::inline editor
