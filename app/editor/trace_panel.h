#pragma once

#include "app/document/document.h"
#include "app/widgets/message_label.h"

#include <QAbstractScrollArea>

namespace tilescope::inline editor {

/// The loads and stores of the study's trace, under their line numbers. It follows the playback,
/// and a click on a line plays it. Only the visible lines are formatted, so any length is quick.
class TraceLines : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit TraceLines(Document& document, QWidget* parent = nullptr);

    /// The record that is being played, or -1.
    [[nodiscard]] std::int64_t currentRecord() const { return m_current; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void follow();
    [[nodiscard]] int visibleRows() const;

    Document& m_document;
    std::shared_ptr<const Study> m_study; ///< Null unless it has a trace.
    std::int64_t m_current = -1;
};

/// What stands in the place of the program, the schedule and the sizes while a trace is open.
class TracePanel : public QWidget {
    Q_OBJECT
public:
    explicit TracePanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();

    Document& m_document;
    MessageLabel* m_summary;
    MessageLabel* m_problem;
    MessageLabel* m_regions;
    MessageLabel* m_notes;
};

} // namespace tilescope::inline editor
