#pragma once

#include <QWidget>

namespace tilescope::inline classroom {

/// An overlay that follows part of another widget: a ring that points at it, or a veil that hides
/// it until a question is answered.
class Spotlight : public QWidget {
    Q_OBJECT
public:
    enum class Kind { Ring, Veil };
    /// In the target's coordinates.
    using Area = std::function<QRect()>;

    /// `host` is an ancestor of `target`, and owns the spotlight.
    Spotlight(Kind kind, QWidget& target, Area area, QWidget& host);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    Kind m_kind;
    QWidget& m_target;
    Area m_area;
};

} // namespace tilescope::inline classroom
