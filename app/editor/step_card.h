#pragma once

#include "app/document/worker.h"
#include "app/editor/line_diff.h"
#include "app/widgets/message_label.h"
#include "core/schedule/step_guide.h"

#include <QFrame>

class QMenu;
class QTextEdit;

namespace tilescope::inline editor {

/// A few lines of C on a card, with a band behind each that is added or removed.
class StepListing : public QWidget {
    Q_OBJECT
public:
    explicit StepListing(const QString& name);

    /// It hides while there are none.
    void setLines(std::vector<DiffLine> lines, const Hues& hues);

    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] RichText textOf(const QString& line, int width) const;

    std::vector<DiffLine> m_lines;
    Hues m_hues;
};

/// What one kind of step does: in plain words, and on a small example before and after it.
class StepCard : public QFrame {
    Q_OBJECT
public:
    /// `pixels` is the size of its words.
    explicit StepCard(int pixels, QWidget* parent = nullptr);

    /// The words show at once. The example follows when its steps have been applied.
    void setGuide(const StepGuide& guide, bool showsExample = true);

signals:
    /// The card may need another height.
    void filled();

private:
    void showExample(const StepExample& example, const StepIllustration& shown);

    const StepGuide* m_guide = nullptr;
    bool m_showsExample = false;
    MessageLabel* m_summary;
    MessageLabel* m_description;
    MessageLabel* m_beforeCaption;
    StepListing* m_before;
    MessageLabel* m_afterCaption;
    StepListing* m_after;
    MessageLabel* m_remark;
    Worker* m_worker;
};

/// Shows a `StepCard` beside the menu while an item whose text is a step has the pointer or the
/// keyboard's highlight.
void explainSteps(QMenu& menu);
/// Likewise beside a schedule's text, as the tool tip of each step's first word.
void explainSteps(QTextEdit& schedule);

} // namespace tilescope::inline editor
