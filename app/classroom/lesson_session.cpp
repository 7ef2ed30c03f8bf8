#include "app/classroom/lesson_session.h"

#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/widgets/language.h"
#include "core/base/yaml/keys.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace tilescope::inline classroom {
namespace {

struct StepContentRequest {
    LessonStep step;
    StepView view;
    std::string language;
    std::string answer;
    LessonExperiment now;
};

Result<void> fillStepContent(const StepContentRequest& request, LessonEvaluator& evaluator,
                             StepContent& content)
{
    const LessonStep& step = request.step;
    // An attempt with a forbidden change is not evaluated at all.
    evaluator.setNow(step.challenge ? LessonExperiment{"now"} : request.now);
    Result<void> done;
    if (step.challenge)
        done = assign(content.attempt, judgeAttempt(step, request.now.experiment, evaluator));
    else if (!request.answer.empty() && step.question)
        done = assign(content.answer, judgeAnswer(*step.question, request.answer, evaluator));
    if (!done)
        return done;
    done = assign(content.chapter, evaluator.filled(content.chapter));
    if (!done || request.view.picture.empty())
        return done;
    return assign(content.picture, evaluator.picture(request.view.picture, content.chapter));
}

StepContent stepContentOf(const StepContentRequest& request, LessonEvaluator& evaluator)
{
    const Lesson& lesson = evaluator.lesson();
    const LessonText& text = textIn(lesson.texts, request.language);
    StepContent content{text.chapter(request.step.id)};
    if (const Result<void> filled = fillStepContent(request, evaluator, content); !filled) {
        // Only spans in a Markdown text have no length; those in lesson.yaml have one.
        const bool isInText = filled.error().span.length == 0;
        content.problem =
            LessonError{lesson.name + "/" + (isInText ? text.language + ".md" : kLessonFile),
                        filled.error()}
                .placed();
    }
    return content;
}

/// The attempt as a .tile file with its machines written out, so that it needs no other file.
std::string attemptText(Experiment attempt)
{
    attempt.machine.name.clear();
    if (attempt.realMachine && attempt.realMachine->name != "host")
        attempt.realMachine->name.clear();
    return experimentText(attempt);
}

} // namespace

const LessonText& inCurrentLanguage(const std::vector<LessonText>& texts)
{
    return textIn(texts, codeOf(currentLanguage()));
}

LessonSession::LessonSession(Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_worker(new Worker(this, document.hold()))
{
    connect(&document, &Document::experimentChanged, this, &LessonSession::evaluateStep);
    connect(&document, &Document::scaleChanged, this, &LessonSession::evaluateStep);
    connect(&document.player(), &Player::frameChanged, this, &LessonSession::seekMoment);
}

void LessonSession::setCourse(Course course)
{
    m_course = std::move(course);
    m_answers = {};
    loadProgress();
    open(nullptr);
    emit courseChanged();
}

void LessonSession::setStudent(const std::string& name)
{
    changeAnswers([&](Answers& answers) { answers.student = name; });
}

void LessonSession::setKeepsProgress(bool keeps)
{
    m_keepsProgress = keeps;
    m_answers = {};
    loadProgress();
    if (m_lesson)
        goTo(m_place);
    emit courseChanged();
}

void LessonSession::open(std::shared_ptr<const Lesson> lesson, std::optional<int> place)
{
    m_worker->cancel();
    m_lesson = nullptr;
    m_document.runs().clear();
    m_document.player().setPlaying(false);
    if (!lesson) {
        emit viewChanged();
        return;
    }
    const std::vector<bool> done = m_answers.progressIn(*lesson);
    const auto firstOpen = std::find(done.begin(), done.end(), false) - done.begin();
    m_lesson = std::move(lesson);
    m_evaluator = std::make_shared<LessonEvaluator>(m_lesson, m_document.results());
    goTo(place.value_or(static_cast<int>(firstOpen % std::ssize(done))));
}

std::shared_ptr<const Lesson> LessonSession::nextLesson() const
{
    const auto own = std::ranges::find(m_course.lessons, m_lesson);
    return m_course.lessons.end() - own > 1 ? own[1] : nullptr;
}

const StepView& LessonSession::view() const
{
    return isAsking() ? step().view : step().revealed;
}

void LessonSession::goTo(int place)
{
    if (place >= std::ssize(m_lesson->steps)) {
        open(nextLesson(), 0);
        return;
    }
    m_place = std::max(place, 0);
    m_content = {};
    if (!step().question && !step().challenge)
        changeRecord([](StepRecord& own) { own.isDone = true; });
    showStep();
    if (const Result<Experiment> attempt = parseExperiment(record().attempt);
        attempt && !attempt->program.empty())
        m_document.edit(tr("Your last attempt"), [&](Experiment& now) { now = *attempt; });
}

void LessonSession::answer(const std::string& text)
{
    changeRecord([&](StepRecord& own) {
        own.answer = text;
        own.isDone = true;
    });
    showStep();
}

void LessonSession::takeHint()
{
    changeRecord([](StepRecord& own) { ++own.hints; });
    emit stepContentChanged();
}

void LessonSession::showSolution()
{
    changeRecord([](StepRecord& own) { own.sawSolution = own.sawSolution || !own.isDone; });
    m_document.edit(tr("Show a solution"), [&](Experiment& now) {
        now = m_lesson->experiment(step().challenge->solution.text)->experiment;
    });
    emit stepContentChanged();
}

void LessonSession::resetStep()
{
    changeRecord([](StepRecord& own) { own.attempt = own.isDone ? own.attempt : ""; });
    showStep();
}

void LessonSession::restartLesson()
{
    changeAnswers([&](Answers& answers) {
        std::erase_if(answers.records,
                      [&](const auto& entry) { return entry.first.first == m_lesson->name; });
    });
    goTo(0);
}

void LessonSession::showStep()
{
    const LessonExperiment& shown = *m_lesson->experiment(view().experiment.text);
    // Measured variants of one program are worth comparing from step to step.
    std::vector<Trial> trials = m_document.runs().trials();
    if (shown.experiment.program != m_document.experiment().program)
        trials.clear();
    m_hasPendingSeek = m_hasPendingPin = true;
    m_document.player().setPlaying(false);
    m_document.player().keepEstimates(shown.estimates);
    m_document.setPinned(nullptr);
    m_document.reset(shown.experiment);
    m_document.setScale(shown.scale);
    for (const Trial& trial : trials)
        m_document.runs().add(trial);
    emit viewChanged();
    emit stepContentChanged();
}

/// Seeks the step's playback position, which is possible only once its animation has loaded.
void LessonSession::seekMoment()
{
    Player& player = m_document.player();
    const std::shared_ptr<const Study>& study = player.study();
    if (!m_hasPendingSeek || !m_lesson || !study || study->experiment != m_document.experiment() ||
        study->scale != m_document.scale())
        return;
    m_hasPendingSeek = false;
    const auto unit = std::ranges::find(player.units(), view().unit.text, &Message::text);
    if (unit != player.units().end())
        player.setUnit(static_cast<int>(unit - player.units().begin()));
    else if (view().moment.text.empty())
        player.useUsualUnit();
    else
        player.setUnit(0);
    player.setSpeed(view().speed > 0 ? view().speed : 1);
    player.seek(positionOf(view().moment, player.length()).value_or(0));
    player.setPlaying(view().speed > 0);
}

void LessonSession::evaluateStep()
{
    if (!m_lesson)
        return;
    LessonExperiment now = *m_lesson->experiment(view().experiment.text);
    now.estimates = now.estimates || now.scale != m_document.scale();
    now.experiment = m_document.experiment();
    now.scale = m_document.scale();
    const StepContentRequest request{step(), view(), codeOf(currentLanguage()), record().answer,
                                     now};
    m_worker->stream([this, request, evaluator = m_evaluator](const Progress& progress,
                                                              const Worker::Deliver& deliver) {
        evaluator->setProgress(progress);
        if (!request.view.rival.empty()) {
            deliver([this, rival = evaluator->study(request.view.rival.text).value_or(nullptr)] {
                if (std::exchange(m_hasPendingPin, false))
                    m_document.setPinned(rival);
            });
        }
        deliver([this, content = stepContentOf(request, *evaluator)] { showStepContent(content); });
    });
}

void LessonSession::showStepContent(StepContent content)
{
    m_content = std::move(content);
    const Experiment& now = m_document.experiment();
    if (m_content.attempt && now != m_lesson->experiment(view().experiment.text)->experiment) {
        // Further edits do not overwrite a solved attempt, except with another solution.
        changeRecord([&](StepRecord& own) {
            if (m_content.attempt->isSolved() || !own.isDone)
                own.attempt = attemptText(now);
            own.isDone = own.isDone || m_content.attempt->isSolved();
        });
    }
    emit stepContentChanged();
}

void LessonSession::changeRecord(const std::function<void(StepRecord&)>& change)
{
    changeAnswers([&](Answers& answers) { change(answers.records[{m_lesson->name, step().id}]); });
}

void LessonSession::changeAnswers(const std::function<void(Answers&)>& change)
{
    loadProgress(); // another window may have got further
    const Answers before = m_answers;
    change(m_answers);
    if (!m_keepsProgress || m_answers == before)
        return;
    QDir().mkpath(QFileInfo(progressPath()).path());
    if (const Result<void> saved = saveAnswers(m_answers, progressPath().toStdString()); !saved) {
        m_keepsProgress = false;
        emit failed({.message = saved.error().message,
                     .hint = msg("Your progress lasts until you close the window.")});
    }
}

void LessonSession::loadProgress()
{
    const QString path = progressPath();
    if (!m_keepsProgress || !QFile::exists(path))
        return;
    const Result<void> read = assign(m_answers, readAnswers(path.toStdString()));
    if (read)
        return;
    const QString aside = path + QDateTime::currentDateTime().toString(".yyyyMMdd-hhmmss");
    m_keepsProgress = QFile::rename(path, aside);
    emit failed({.message = LessonError{path.toStdString(), read.error()}.placed().message,
                 .hint = m_keepsProgress ? msg("It is set aside as %1.", code(aside.toStdString()))
                                         : msg("Your progress lasts until you close the window.")});
}

/// A teacher's course may have lessons of the same names, so each course has a file.
QString LessonSession::progressPath() const
{
    const QByteArray folder = QDir(m_course.folder.c_str()).canonicalPath().toUtf8();
    const QString mark =
        m_course.folder.empty()
            ? QString()
            : QString("-" +
                      QCryptographicHash::hash(folder, QCryptographicHash::Sha1).toHex().left(8));
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           "/tilescope/progress" + mark + ".yaml";
}

} // namespace tilescope::inline classroom
