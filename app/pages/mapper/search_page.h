#pragma once

#include "app/pages/page.h"
#include "app/widgets/message_label.h"
#include "core/search/mapper/mapper.h"

class QComboBox;
class QHBoxLayout;

namespace tilescope::inline pages::inline mapper {

/// A page that shows what the mapper finds. It searches again only when the search's inputs change.
class SearchPage : public Page {
    Q_OBJECT
public:
    /// Draws the page's charts, in their layout on screen.
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    SearchPage(Document& document, QWidget* parent);

    /// Starts a job on `worker()`.
    virtual void search() = 0;
    /// Shows what has been found so far, compared with the current experiment.
    virtual void present() = 0;
    /// What the search depends on, apart from the machine and the page's controls.
    [[nodiscard]] virtual std::string subject() const;

    /// Adds a list to the row of controls. A new choice starts a new search.
    QComboBox* addChoice(const QString& name, const QString& label, const QStringList& items);
    /// Puts a problem in place of the body or, with none, brings the body back.
    void setProblem(const std::optional<Diagnostic>& problem);
    void useSchedule(const QString& label, const std::string& schedule);
    void searchAgain();

    [[nodiscard]] QHBoxLayout& controls() const { return *m_controls; }
    [[nodiscard]] QWidget& body() const { return *m_body; }
    [[nodiscard]] Objective objective() const;

    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    QHBoxLayout* m_controls;
    QWidget* m_body;
    MessageLabel* m_problem;
    QComboBox* m_objective;
    std::optional<std::pair<std::string, Machine>> m_question;
};

} // namespace tilescope::inline pages::inline mapper
