#pragma once

#include "app/document/document.h"
#include "app/widgets/theme.h"
#include "core/experiment/totals.h"

#include <QWidget>

namespace tilescope::inline pages {

/// The moments of an animated page, numbered from 0.
struct Moments {
    std::int64_t count = 0;
    std::int64_t current = 0;
    bool haveMovement = false; ///< Data moves within each moment, as its phase runs from 0 to 1.
};

/// One of the views in the middle of the window, shown one at a time. It computes only while shown.
class Page : public QWidget {
    Q_OBJECT
public:
    explicit Page(Document& document, QWidget* parent = nullptr);

    /// Draws what the page shows, without its controls, for export. By default, that is its charts
    /// as they lie on screen or, while it shows none, the whole widget.
    virtual void draw(QPainter& painter, const QRectF& area, const Theme& theme) const;
    /// The numbers that it draws outside its charts, for export as CSV.
    [[nodiscard]] virtual std::vector<Figure> figures() const { return {}; }
    /// Its CSV, if it shows a table that is no figure.
    [[nodiscard]] virtual std::optional<Result<std::string>> tableCsv() const { return {}; }
    /// Whether it has a panel open at its right, for which the charts make way.
    [[nodiscard]] virtual bool hasSidePanel() const { return false; }
    /// Whether it shows real runs, whose sizes and machine are not the study's.
    [[nodiscard]] virtual bool isMeasured() const { return false; }
    /// Switches to one of the `topics` of its `PageKind`.
    virtual void showTopic(const QString& /*name*/) {}
    [[nodiscard]] virtual Moments moments() const { return {}; }
    /// Pauses at this moment, and returns once `draw` would show it.
    virtual void showMoment(std::int64_t /*moment*/, double /*phase*/) {}

signals:
    void sidePanelChanged();

protected:
    /// A figure of one bar, for `figures`.
    [[nodiscard]] static Figure figureOf(const Metric& score, const Message& variant);
    /// Likewise for each total, before a change and after it.
    [[nodiscard]] static std::vector<Figure>
    figuresOfTotals(const std::vector<Total>& totals, const Message& before, const Message& now);

    [[nodiscard]] Document& document() const { return m_document; }
    /// For the page's background work. It stands still while a kernel is timed.
    [[nodiscard]] Worker& worker() const { return *m_worker; }

    /// Brings the page up to date with `document().study()`, which is not null. It is called when
    /// that changes or, if the page was hidden then, when it is next shown.
    virtual void refresh() = 0;
    /// Asks for a `refresh`. Connect it to whatever else the page depends on.
    void invalidate();

    void showEvent(QShowEvent* event) override;

private:
    Document& m_document;
    Worker* m_worker;
    bool m_isStale = true;
};

} // namespace tilescope::inline pages
