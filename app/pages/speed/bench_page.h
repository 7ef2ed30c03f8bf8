#pragma once

#include "app/pages/page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/empty_state.h"
#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "core/search/speed/bench.h"

class QBoxLayout;
class QPushButton;

namespace tilescope::inline pages::inline speed {

/// A page that runs many variants of the experiment at its real scale, and charts them as they
/// come. That takes a while and the whole processor, so it waits for its button.
class BenchPage : public Page {
    Q_OBJECT
public:
    [[nodiscard]] bool isMeasured() const override { return true; }

protected:
    /// Hands charts, and perhaps a schedule, to the window's thread.
    using Show = std::function<void(std::vector<Figure>, std::string)>;
    using Work =
        std::function<Result<void>(const Study&, const Bench&, const Show&, const Progress&)>;

    struct Words {
        QString button;
        Message question; ///< What the page asks, until it has an answer.
        Message method;
    };

    /// `work` runs on a worker, so it must not capture the page. `forecast` is work that runs no
    /// kernel, whose charts stand beside the question until there are results.
    BenchPage(Document& document, Words words, Work work, Work forecast = {});

    /// For work that depends on the page's controls.
    [[nodiscard]] virtual Work work() const { return m_work; }
    /// Whether the results still hold for the experiment after an edit.
    [[nodiscard]] virtual bool stillHold(const Experiment& before, const Experiment& now) const;
    virtual void showSchedule(const std::string& /*schedule*/) {}

    /// Adds a control beside the button.
    void addControl(QWidget* control);
    /// Adds a card beside the charts, shown once there has been a run.
    void addCard(QWidget* card);

    void refresh() override;

private:
    void start();
    void run(Worker& runner, const Work& job);
    void followEdit();
    void present(const std::vector<Figure>& figures);
    void showEmptyState(bool isEmptyState);
    void setProblem(const std::optional<Diagnostic>& problem);

    Words m_words;
    Work m_work;
    Work m_forecast;
    QPushButton* m_button;
    QWidget* m_controls; ///< The button's row: in the empty state, or else above the charts.
    ProgressBar* m_bar;
    QWidget* m_top;
    EmptyState* m_emptyState;
    QBoxLayout* m_body;
    QWidget* m_card = nullptr;
    MessageLabel* m_method;
    MessageLabel* m_problem;
    std::vector<Chart*> m_charts;
    Worker* m_forecaster;
    std::optional<Experiment> m_subject;
};

} // namespace tilescope::inline pages::inline speed
