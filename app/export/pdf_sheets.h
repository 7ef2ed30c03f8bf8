#pragma once

#include "core/base/diagnostic.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace tilescope::inline exporting {

/// A PDF on A4, filled from the top down. Each sheet has the title and its number at its foot.
class PdfSheets {
public:
    /// The window's type sizes suit paper in these units, in which A4 is 992 by 1403.
    static constexpr QRectF kPrinted{60, 64, 872, 1262};

    explicit PdfSheets(QString title);

    [[nodiscard]] QPainter& painter() { return m_painter; }
    void skip(qreal height) { m_top += height; }
    /// Starts a new sheet, unless this much height is left on the current one, or it is empty.
    void makeRoom(qreal height);
    /// Reserves the next strip of this height, all on one sheet.
    QRectF take(qreal height);
    /// Ends the painting, and replaces the file atomically.
    [[nodiscard]] Result<void> save(const QString& path);

private:
    void drawFooter();

    QBuffer m_file;
    QPdfWriter m_pdf{&m_file};
    QPainter m_painter;
    QByteArray m_reserve; ///< Declared after the painter, so that it is freed before that ends.
    QString m_title;
    qreal m_top = kPrinted.top();
    int m_number = 1;
};

} // namespace tilescope::inline exporting
