#pragma once

#include "core/experiment/examples.h"
#include "core/experiment/study.h"

#include <QAbstractButton>

namespace tilescope::inline help {

/// One moment of an example's run.
struct ExampleMoment {
    std::shared_ptr<const Study> study;
    std::shared_ptr<const Frame> frame;
};

/// Simulates the example up to a moment that is worth a picture. It is slow: call it on a worker.
[[nodiscard]] Result<ExampleMoment> momentOf(const Example& example, const Progress& progress);

/// A button with an example's picture, title and summary. The picture is the Movement page's own
/// drawing, made small.
class ExampleCard : public QAbstractButton {
    Q_OBJECT
public:
    static constexpr QSize kSize{308, 316};

    explicit ExampleCard(Example example);

    [[nodiscard]] const Example& example() const { return m_example; }
    void setMoment(Result<ExampleMoment> moment);
    /// Null until the card has been painted with its moment.
    [[nodiscard]] const QImage& picture() const { return m_picture; }

signals:
    /// The card is being painted, and has no moment yet.
    void momentWanted();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void drawPicture();

    Example m_example;
    std::optional<Result<ExampleMoment>> m_moment;
    QImage m_picture;
    bool m_isPictureDark = false;
};

} // namespace tilescope::inline help
