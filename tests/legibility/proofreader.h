#pragma once

#include <QColor>
#include <QList>
#include <QRect>
#include <QString>

class QWidget;

namespace tilescope {

/// A piece of text as it is painted.
struct Lettering {
    QString text;
    QRect box; ///< From the baseline to the height of a capital.
    QRect clip;
    QColor colour;
};

[[nodiscard]] QList<Lettering> letteringsIn(QWidget& widget);

/// Words that a reader could not make out.
struct Misprint {
    QString text;
    QString fault; ///< "cut short", "clipped", "overprinted", "crossed" or "faint".
    QRect box;
};

/// Looks at all the text that a widget and its children paint, whichever way they paint it.
[[nodiscard]] QList<Misprint> misprintsIn(QWidget& widget);

} // namespace tilescope
