#include "app/window/course_actions.h"

#include "app/classroom/glossary.h"
#include "app/widgets/language.h"
#include "core/base/os/process.h"
#include "core/base/os/this_process.h"
#include "core/base/text.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

namespace tilescope::inline window {

CourseActions::CourseActions(LessonSession& session, QMenu& menu, QWidget& window)
    : QObject(&window), m_session(session), m_window(window)
{
    QAction* folder = menu.addAction(tr("Open a folder of lessons…"), this, [this] {
        const QString path = QFileDialog::getExistingDirectory(&m_window, tr("Open lessons"));
        if (!path.isEmpty())
            open(path);
    });
    QAction* reload =
        menu.addAction(tr("Read the folder again"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, this, [this] {
            const std::shared_ptr<const Lesson> lesson = m_session.lesson();
            const int place = m_session.place();
            open(m_session.course().folder.c_str());
            if (const auto same = m_session.course().find(lesson ? lesson->name : ""))
                m_session.open(*same, std::min(place, static_cast<int>((*same)->steps.size()) - 1));
        });
    QAction* builtIn = menu.addAction(tr("The built-in course"), this, [this] { open({}); });
    menu.addSeparator();
    QAction* glossary = menu.addAction(tr("Glossary"), Qt::Key_F1, this, [this] {
        (new GlossaryDialog(m_session.course().glossaries, &m_window))->show();
    });
    QAction* save = menu.addAction(tr("Save my answers…"), QKeySequence::Save, this,
                                   &CourseActions::askToSaveAnswers);
    m_featured = {glossary, save, folder};
    menu.addSeparator();
    const QList<QAction*> ofLesson{
        menu.addAction(tr("Save a handout…"), this, [this] { askForHandout("handout"); }),
        menu.addAction(tr("Save a worksheet…"), this, [this] { askForHandout("worksheet"); }),
        menu.addAction(tr("Start this lesson again…"), this, &CourseActions::askToRestart)};
    menu.addSeparator();
    menu.addAction(tr("&Quit"), QKeySequence::Quit, &window, &QWidget::close);
    connect(&session, &LessonSession::viewChanged, this, [=, this] {
        for (QAction* action : ofLesson)
            action->setEnabled(m_session.lesson() != nullptr);
        for (QAction* action : {reload, builtIn})
            action->setEnabled(!m_session.course().folder.empty());
    });
}

void CourseActions::open(const QString& source)
{
    Course builtIn = builtInCourse();
    const bool isFolder = QFileInfo(source).isDir();
    Result<Course> course = isFolder ? readCourse(source.toStdString()) : builtIn;
    const auto named = builtIn.find(source.toStdString());
    if (!course || (!isFolder && !source.isEmpty() && !named)) {
        emit noticed(course ? named.error() : course.error());
        return;
    }
    if (course->glossaries.empty())
        course->glossaries = std::move(builtIn.glossaries);
    m_session.setCourse(std::move(*course));
    if (!isFolder && named)
        m_session.open(*named);
}

void CourseActions::askToSaveAnswers()
{
    bool isGiven = false;
    QString name = QInputDialog::getText(
                       &m_window, tr("Save my answers"), tr("Your name, as your teacher knows it:"),
                       QLineEdit::Normal, m_session.answers().student.c_str(), &isGiven)
                       .trimmed();
    if (!isGiven)
        return;
    m_session.setStudent(name.toStdString());
    name.replace(QRegularExpression(R"([\s/\\:]+)"), "-");
    const QString path = QFileDialog::getSaveFileName(&m_window, tr("Save my answers"),
                                                      (name.isEmpty() ? "answers" : name) + ".yaml",
                                                      tr("Answers (*.yaml)"));
    if (path.isEmpty())
        return;
    const Result<void> saved = checkOutputOfWindow(*this, path).and_then([&] {
        return saveAnswers(m_session.answers(), path.toStdString());
    });
    emit noticed(
        saved ? Diagnostic{Diagnostic::Kind::Note, {}, msg("Saved %1.", code(path.toStdString()))}
              : saved.error());
}

/// A handout plays the whole lesson, so another process makes it while this window goes on.
void CourseActions::askForHandout(const QString& kind)
{
    const Lesson& lesson = *m_session.lesson();
    const QString path = QFileDialog::getSaveFileName(
        &m_window, tr("Export"), QString::fromStdString(lesson.name) + "-" + kind + ".pdf",
        tr("PDF (*.pdf)"));
    if (path.isEmpty())
        return;
    if (const Result<void> allowed = checkOutputOfWindow(*this, path); !allowed) {
        emit noticed(allowed.error());
        return;
    }
    const std::string file = path.toStdString();
    const std::string source = m_session.course().folder.empty()
                                   ? lesson.name
                                   : std::filesystem::absolute(lesson.folder).string();
    // In the program's own folder, no other can be mistaken for a built-in lesson's name.
    const std::filesystem::path folder = os::thisProgram().parent_path();
    const std::vector<std::string> command{(folder / "tilescope").string(),
                                           "lesson",
                                           kind.toStdString(),
                                           source,
                                           "-o",
                                           file,
                                           "--language",
                                           codeOf(currentLanguage())};
    const auto write = [command, folder, file](const Progress& progress) -> Diagnostic {
        const auto result = os::runProcess(command, {.workingFolder = folder}, progress);
        if (result && result->exit.isSuccess())
            return {Diagnostic::Kind::Note, {}, msg("Saved %1.", code(file))};
        return {.message = msg("Cannot write %1.", code(file)),
                .hint = verbatim(result ? trimmedText(result->errors) : result.error())};
    };
    auto* worker = new Worker(this, &RunQueue::ofThisProgram());
    worker->run(write, [this, worker](const Diagnostic& outcome) {
        emit noticed(outcome);
        worker->deleteLater();
    });
    emit noticed({Diagnostic::Kind::Note, {}, msg("Writing %1…", code(file))});
}

void CourseActions::askToRestart()
{
    if (QMessageBox::question(&m_window, "Tilescope",
                              tr("Forget your answers in this lesson, and start it again?")) ==
        QMessageBox::Yes)
        m_session.restartLesson();
}

} // namespace tilescope::inline window
