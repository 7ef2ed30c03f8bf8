#include "app/classroom/task_panels.h"

#include "app/widgets/style_sheet.h"
#include "core/base/text.h"
#include "core/lesson/lesson_text.h"

#include "app/widgets/parts.h"
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace tilescope::inline classroom {
namespace {

std::pair<TextCard*, Prose*> addCard(QVBoxLayout& column)
{
    auto* card = new TextCard(TextCard::Mark::Open);
    auto* label = new Prose;
    card->add(label);
    column.addWidget(card);
    return {card, label};
}

void showOn(const std::pair<TextCard*, Prose*>& card, const std::string& words, ProseStyle style)
{
    style.glossary = nullptr;
    card.second->setMarkdown(words, style);
    card.first->setAccessibleName(card.second->accessibleName());
}

} // namespace

TaskPanel::TaskPanel(LessonSession& session)
    : m_session(session), m_hintButton(new QPushButton(tr("Hint"))), m_hints(new Prose)
{
    connect(m_hintButton, &QPushButton::clicked, &session, &LessonSession::takeHint);
}

void TaskPanel::showHints(const ProseStyle& style, bool isOpen)
{
    const std::vector<const Passage*> hints = hintsOf(m_session.content().chapter);
    const std::size_t taken = std::min<std::size_t>(m_session.record().hints, hints.size());
    std::string words;
    for (std::size_t at = 0; isOpen && at < taken; ++at)
        words += hints[at]->body + "\n\n";
    m_hints->setMarkdown(words, style.with(0, QFont::Normal, &Theme::muted));
    m_hintButton->setVisible(isOpen && taken < hints.size());
    m_hintButton->setText(taken == 0 ? tr("Hint") : tr("Another hint"));
}

QuestionPanel::QuestionPanel(LessonSession& session)
    : TaskPanel(session),
      m_question(new Prose),
      m_number(new QLineEdit),
      m_submit(styled("primary", new QPushButton(tr("Try it and see")))),
      m_buttons(rowOf({m_submit, m_hintButton})),
      m_why(new Prose),
      m_explanation(new Prose)
{
    QVBoxLayout* column =
        stackIn(this, 8, {styled("muted", new QLabel(tr("Predict"))), m_question});
    const auto enable = [this] { m_submit->setEnabled(!givenAnswer().empty()); };
    // A numeric question has two cards too: the typed answer and the right one.
    const std::size_t choices = session.step().question->choices.size();
    for (std::size_t at = 0; at < (choices > 0 ? choices : 2); ++at) {
        TextCard* card = m_choices.emplace_back(addCard(*column)).first;
        card->setCheckable(true);
        card->setAutoExclusive(true);
        connect(card, &TextCard::toggled, this, enable);
    }
    for (QWidget* widget :
         std::array<QWidget*, 5>{m_number, m_buttons, m_hints, m_why, m_explanation})
        column->addWidget(widget);
    m_submit->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_number->setAccessibleName(tr("Your prediction"));
    m_number->setPlaceholderText(tr("Type a number"));
    m_number->setMaxLength(30);
    m_number->setMinimumHeight(38);
    connect(m_number, &QLineEdit::textChanged, this, enable);
    connect(m_number, &QLineEdit::returnPressed, m_submit, &QPushButton::click);
    connect(m_submit, &QPushButton::clicked, this, [this] { m_session.answer(givenAnswer()); });
    enable();
}

void QuestionPanel::showEvent(QShowEvent*)
{
    if (!m_number->isHidden())
        m_number->setFocus();
}

std::string QuestionPanel::givenAnswer() const
{
    const std::vector<LocatedText>& choices = m_session.step().question->choices;
    for (std::size_t at = 0; at < choices.size(); ++at) {
        if (m_choices[at].first->isChecked())
            return choices[at].text;
    }
    const std::string typed = m_number->text().trimmed().toStdString();
    return typedNumber(typed) ? typed : "";
}

/// Once the question is answered, only the student's choice and the right one stay visible.
void QuestionPanel::showChoices(const ProseStyle& style)
{
    const StepContent& content = m_session.content();
    const std::string given = m_session.record().answer;
    std::vector<std::pair<std::string, std::string>> labels; // name and label
    for (const LocatedText& choice : m_session.step().question->choices)
        labels.emplace_back(choice.text, content.chapter.part("choice " + choice.text).heading);
    if (labels.empty() && content.answer) {
        const std::string& right = content.answer->rightAnswer;
        if (typedNumber(given) && typedNumber(given) != typedNumber(right))
            labels.emplace_back(given, tr("You said %1").arg(given.c_str()).toStdString());
        labels.emplace_back(right, right);
    }
    for (std::size_t at = 0; at < m_choices.size(); ++at) {
        TextCard& card = *m_choices[at].first;
        card.setVisible(at < labels.size());
        if (at >= labels.size())
            continue;
        showOn(m_choices[at], labels[at].second, style);
        card.setEnabled(m_session.isAsking());
        const bool isGiven = labels[at].first == given;
        const bool isRight = content.answer && (labels[at].first == content.answer->rightAnswer ||
                                                (isGiven && content.answer->isRight));
        card.setMark(!content.answer ? TextCard::Mark::Open
                     : isRight       ? TextCard::Mark::Right
                                     : TextCard::Mark::Wrong);
        card.setVisible(!content.answer || isRight || isGiven);
    }
}

void QuestionPanel::refresh(const ProseStyle& style)
{
    // The fields are about to be hidden, and Qt would move the focus to another pane.
    if (!m_session.isAsking() && isAncestorOf(window()->focusWidget()))
        setFocus();
    const StepContent& content = m_session.content();
    const bool isAsking = m_session.isAsking();
    m_question->setMarkdown(content.chapter.part("question").body, style.with(2, QFont::DemiBold));
    showChoices(style);
    m_number->setFont(uiFont(style.text.pixels + 2));
    m_number->setVisible(isAsking && m_session.step().question->choices.empty());
    m_buttons->setVisible(isAsking);
    showHints(style, isAsking);
    std::string why;
    if (content.answer && m_session.record().answer != LessonSession::kNoAnswer)
        why = "**" + (content.answer->isRight ? tr("Right.") : tr("Not quite.")).toStdString() +
              "** " +
              (content.answer->isRight
                   ? ""
                   : trimmedText(content.chapter.part(content.answer->part).body));
    m_why->setMarkdown(why, style);
    m_explanation->setMarkdown(content.answer ? content.chapter.part("explain").body : "", style);
}

ChallengePanel::ChallengePanel(LessonSession& session)
    : TaskPanel(session),
      m_verdict(new MessageLabel),
      m_solve(new QPushButton(tr("Show a solution"))),
      m_solution(new Prose)
{
    QVBoxLayout* column = stackIn(this, 8, {styled("muted", new QLabel(tr("Challenge")))});
    for (std::size_t at = 0; at < session.step().challenge->goals.size(); ++at)
        m_goals.emplace_back(addCard(*column)).first->setEnabled(false);
    for (QWidget* widget : std::array<QWidget*, 4>{m_verdict, m_hints, m_solution,
                                                   rowOf({m_hintButton, m_solve, nullptr})})
        column->addWidget(widget);
    connect(m_solve, &QPushButton::clicked, &session, &LessonSession::showSolution);
}

void ChallengePanel::refresh(const ProseStyle& style)
{
    const StepContent& content = m_session.content();
    const StepRecord record = m_session.record();
    const std::vector<Formula>& goals = m_session.step().challenge->goals;
    for (std::size_t at = 0; at < goals.size(); ++at) {
        showOn(m_goals[at], content.chapter.part("goal " + goals[at].name).heading, style);
        m_goals[at].first->setMark(content.attempt && content.attempt->goalsMet[at]
                                       ? TextCard::Mark::Right
                                       : TextCard::Mark::Open);
    }
    const bool isSolved = content.attempt && content.attempt->isSolved();
    const Message violation = content.attempt ? content.attempt->violation : Message();
    m_verdict->setTextStyle(isSolved ? style.with(2, QFont::DemiBold).text
                                     : style.with(-1, QFont::Normal, &Theme::refusal).text);
    m_verdict->setMessage(isSolved ? msg("Solved.") : violation, style.hues);
    m_verdict->setVisible(isSolved || !violation.empty());
    showHints(style, !isSolved);
    m_solution->setMarkdown(isSolved ? content.chapter.part("solution").body : "", style);
    // The solution is offered only after the hints.
    m_solve->setVisible(!isSolved && (m_hintButton->isHidden() || record.isDone));
}

} // namespace tilescope::inline classroom
