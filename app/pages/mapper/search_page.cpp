#include "app/pages/mapper/search_page.h"

#include "app/widgets/charts/chart.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/experiment/wording.h"

#include <QComboBox>
#include <QLabel>

namespace tilescope::inline pages::inline mapper {

SearchPage::SearchPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_controls(new QHBoxLayout),
      m_body(new QWidget),
      m_problem(new MessageLabel({kTitlePx, QFont::Medium, &Theme::refusal}))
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
    connect(&worker(), &Worker::busyChanged, bar, &ProgressBar::setBusy);
    connect(&worker(), &Worker::progressed, bar, &ProgressBar::setShare);
    connect(&document, &Document::verdictsChanged, this, &SearchPage::invalidate);

    QHBoxLayout* top = rowIn(nullptr, kUsualSpacing, {}, {m_controls, {nullptr, 0}, bar});
    stackIn(this, 12, {24, 14, 24, 16}, {top, m_problem, {m_body, 1}, {nullptr, 0}});
}

QComboBox* SearchPage::addChoice(const QString& name, const QString& label,
                                 const QStringList& items)
{
    QComboBox* choice = newFittingBox(name, label);
    choice->addItems(items);
    connect(choice, &QComboBox::currentIndexChanged, this, &SearchPage::searchAgain);
    auto* caption = styled("muted", new QLabel(label));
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
    if (worker().isBusy() && !isVisible()) {
        worker().cancel();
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
