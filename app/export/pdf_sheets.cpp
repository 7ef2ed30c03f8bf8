#include "app/export/pdf_sheets.h"

#include "app/widgets/allocated.h"
#include "app/widgets/painting.h"
#include "core/base/text_file.h"

namespace tilescope::inline exporting {

PdfSheets::PdfSheets(QString title) : m_reserve(memoryForPdfPage()), m_title(std::move(title))
{
    constexpr int kDotsPerInch = 120;
    m_file.open(QIODevice::WriteOnly);
    m_pdf.setResolution(kDotsPerInch);
    m_pdf.setPageSize(QPageSize(QPageSize::A4));
    m_pdf.setPageMargins({});
    m_pdf.setTitle(m_title);
    m_pdf.setCreator("Tilescope");
    requireMemory(m_painter.begin(&m_pdf));
    m_painter.setRenderHint(QPainter::Antialiasing);
    drawFooter();
}

void PdfSheets::makeRoom(qreal height)
{
    if (m_top + height <= kPrinted.bottom() || m_top == kPrinted.top())
        return;
    m_reserve.clear();
    requireMemory(m_pdf.newPage());
    m_reserve = memoryForPdfPage();
    ++m_number;
    m_top = kPrinted.top();
    drawFooter();
}

QRectF PdfSheets::take(qreal height)
{
    makeRoom(height);
    return {kPrinted.left(), std::exchange(m_top, m_top + height), kPrinted.width(), height};
}

Result<void> PdfSheets::save(const QString& path)
{
    m_reserve.clear();
    requireMemory(m_painter.end());
    return writeFileAtomically(path.toStdString(), m_file.data().toStdString());
}

void PdfSheets::drawFooter()
{
    const QRectF line(kPrinted.left(), kPrinted.bottom() + 16, kPrinted.width(), 18);
    const QColor& colour = Theme::light().muted;
    drawLabel(m_painter, line.adjusted(0, 0, -40, 0), "Tilescope  ·  " + m_title, uiFont(12),
              colour);
    drawLabel(m_painter, line, QString::number(m_number), uiFont(12), colour, Qt::AlignRight);
}

} // namespace tilescope::inline exporting
