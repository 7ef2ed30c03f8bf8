#include "app/pages/mapper/search_page.h"

#include "app/widgets/charts/chart.h"
#include "app/widgets/message_label.h"
#include "core/experiment/wording.h"

#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace tilescope::inline pages::inline mapper {

SearchPage::SearchPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_controls(new QHBoxLayout),
      m_body(new QWidget),
      m_problem(new MessageLabel({kTitlePx, QFont::Medium, &Theme::refusal})),
      m_worker(new Worker(this, document.hold()))
{
    QStringList objectives;
    for (const Objective each : kObjectives)
        objectives.append(translated(titleOf(each)));
    m_objective = addChoice("objective", tr("Minimise"), objectives);
    m_objective->setCurrentIndex(static_cast<int>(Objective::Product));
    m_problem->setObjectName("problem");

    auto* bar = new ProgressBar(tr("Progress of the search"));
    bar->setFixedWidth(110);
    bar->hide();
    connect(m_worker, &Worker::busyChanged, bar, &ProgressBar::setBusy);
    connect(m_worker, &Worker::progressed, bar, &ProgressBar::setShare);
    connect(&document, &Document::verdictsChanged, this, &SearchPage::invalidate);

    auto* top = new QHBoxLayout;
    top->addLayout(m_controls);
    top->addStretch();
    top->addWidget(bar);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(24, 14, 24, 16);
    column->setSpacing(12);
    column->addLayout(top);
    column->addWidget(m_problem);
    column->addWidget(m_body, 1);
    column->addStretch();
}

QComboBox* SearchPage::addChoice(const QString& name, const QString& label,
                                 const QStringList& items)
{
    auto* choice = new QComboBox;
    choice->setObjectName(name);
    choice->setAccessibleName(label);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->addItems(items);
    connect(choice, &QComboBox::currentIndexChanged, this, &SearchPage::searchAgain);
    auto* caption = new QLabel(label);
    styled("muted", caption);
    caption->setBuddy(choice);
    if (!m_controls->isEmpty())
        m_controls->addSpacing(10);
    m_controls->addWidget(caption);
    m_controls->addWidget(choice);
    return choice;
}

Objective SearchPage::objective() const
{
    return kObjectives[m_objective->currentIndex()];
}

std::string SearchPage::subject() const
{
    const Study& study = *document().study();
    return parametersText(sizeParameters(study)) + '\n' + study.experiment.program;
}

void SearchPage::searchAgain()
{
    m_question.reset();
    invalidate();
}

void SearchPage::refresh()
{
    const Machine& machine = document().study()->machine;
    if (!document().study()->has(Feature::Mappings))
        return;
    if (const std::pair question(subject(), machine); m_question != question) {
        m_question = question;
        setProblem({});
        search();
    }
    present();
}

void SearchPage::hideEvent(QHideEvent* /*event*/)
{
    if (m_worker->isBusy() && !isVisible()) {
        m_worker->cancel();
        searchAgain();
    }
}

void SearchPage::setProblem(const std::optional<Diagnostic>& problem)
{
    m_problem->setMessage(wordsOf(problem), document().hues());
    m_body->setVisible(!problem);
}

void SearchPage::useSchedule(const QString& label, const std::string& schedule)
{
    document().edit(label, [&](Experiment& experiment) { experiment.schedule = schedule; });
}

void SearchPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (m_body->isHidden())
        drawMessage(painter, area.adjusted(24, 18, -24, -18),
                    verbatim(m_problem->text().toStdString()),
                    {kTitlePx, QFont::Medium, &Theme::refusal}, theme, {});
    else
        drawChartsOf(*this, painter, area, theme);
}

} // namespace tilescope::inline pages::inline mapper
