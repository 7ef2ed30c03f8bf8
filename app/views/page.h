#pragma once

#include "app/document/document.h"
#include "app/theme/theme.h"

#include <QWidget>

namespace tilescope {

/// One of the views that take turns in the middle of the window. It works only while it is shown.
class Page : public QWidget {
    Q_OBJECT
public:
    explicit Page(Document& document, QWidget* parent = nullptr);

    /// Draws what the page shows, without its controls, for export. By default, the whole widget.
    virtual void draw(QPainter& painter, const QRectF& area, const Theme& theme) const;

protected:
    [[nodiscard]] Document& document() const { return m_document; }

    /// Brings the page up to date with `document().study()`, which is not null. It is called when
    /// that changes or, if the page was hidden then, when it is next shown.
    virtual void refresh() = 0;
    /// Asks for a `refresh`. Connect it to whatever else the page depends on.
    void invalidate();

    void showEvent(QShowEvent* event) override;

private:
    Document& m_document;
    bool m_isStale = true;
};

} // namespace tilescope
