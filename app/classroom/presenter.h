#pragma once

#include <QGraphicsView>

namespace tilescope::inline classroom {

/// Shows a widget magnified to fill its place, so that type, lines and controls all grow alike and
/// stay sharp. The widget goes on working.
class Presenter : public QGraphicsView {
    Q_OBJECT
public:
    /// Borrows `content`, which must have no parent.
    explicit Presenter(QWidget& content, QWidget* parent = nullptr);
    /// Leaves the content without a parent again.
    ~Presenter() override;

    /// Magnifies less, if that is needed to leave the content this wide.
    void setLeastWidth(int pixels);

signals:
    /// The user pressed Escape.
    void dismissed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void magnify();

    QGraphicsProxyWidget* m_proxy;
    int m_leastWidth = 0;
};

} // namespace tilescope::inline classroom
