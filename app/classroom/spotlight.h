#pragma once

#include <QWidget>

namespace tilescope::inline classroom {

/// Lies over part of another widget and follows it: a ring that points at it, or a veil that
/// keeps it back until a question is answered.
class Spotlight : public QWidget {
    Q_OBJECT
public:
    enum class Kind { Ring, Veil };
    /// In the target's coordinates.
    using Area = std::function<QRect()>;

    /// `host` is an ancestor of `target`, and owns it.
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
