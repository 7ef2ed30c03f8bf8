#pragma once

#include "app/help/manual.h"

#include <QTextBrowser>

namespace tilescope::inline help {

/// One page of the manual, in the window's fonts and colours. It loads nothing from a file or the
/// network, and leaves following a link to whoever listens to `anchorClicked`.
class ManualView : public QTextBrowser {
    Q_OBJECT
public:
    ManualView();

    /// Links to pages that the manual lacks become plain text.
    void setPage(const Manual& manual, const ManualPage& page);
    /// Puts the section's heading at the top. An empty or unknown anchor is the page's start.
    void scrollToSection(const QString& anchor);
    /// Marks these words wherever they are, and brings the first below the view's top into sight.
    void markWords(const QStringList& words);
    /// The heading of the section at the top of the view.
    [[nodiscard]] QString headingAtTop() const;

    QVariant loadResource(int, const QUrl&) override { return {}; }

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void typeset();
    void showMarks();
    [[nodiscard]] QList<QTextBlock> headings() const;
    [[nodiscard]] int topOf(const QTextBlock& block) const;

    ManualPage m_page;
    QStringList m_files;
    QStringList m_marked;
    bool m_isDark = false; ///< The theme that the text was coloured for.
};

} // namespace tilescope::inline help
