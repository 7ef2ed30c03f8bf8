#pragma once

#include "app/widgets/rich_text.h"
#include "core/lesson/lesson.h"

#include <QTextDocument>
#include <QWidget>

namespace tilescope::inline classroom {

/// The style in which a lesson's Markdown is shown.
struct ProseStyle {
    TextStyle text;
    Hues hues;
    /// Bold words that are terms of this glossary become links. It must outlive the style.
    const LessonText* glossary = nullptr;

    [[nodiscard]] ProseStyle with(int morePixels, QFont::Weight weight = QFont::Normal,
                                  QColor Theme::* colour = &Theme::ink) const
    {
        return {{text.pixels + morePixels, weight, colour}, hues, glossary};
    }
};

/// Fills a document with Markdown, in the window's fonts and colours. HTML in it stays text.
void setProse(QTextDocument& document, const std::string& markdown, const ProseStyle& style,
              const Theme& theme);

/// A label for Markdown. It wraps, and hides while it is empty.
class Prose : public QWidget {
    Q_OBJECT
public:
    explicit Prose(const std::string& markdown = {}, const ProseStyle& style = {});

    void setMarkdown(const std::string& markdown, const ProseStyle& style);

    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void typeset();
    [[nodiscard]] QString termAt(const QPoint& point) const;

    std::string m_markdown;
    ProseStyle m_style;
    mutable QTextDocument m_document; ///< Measuring it sets its width.
};

} // namespace tilescope::inline classroom
