#include "app/cli/lesson_output.h"

#include "app/classroom/lesson_pane.h"
#include "app/window/handout.h"
#include "app/window/main_window.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/experiment/wording.h"

#include <QFileInfo>

namespace tilescope::inline cli {
namespace {

std::string wrongAnswerTo(const Question& question)
{
    const auto wrong = std::ranges::find_if(question.choices, [&](const LocatedText& choice) {
        return choice.text != question.answer.text;
    });
    return wrong == question.choices.end() ? "-1" : wrong->text;
}

/// The file for the step at this place, before or after its answer.
QString pictureFileOf(const Lesson& lesson, int place, bool isAfter, const StepPictures& request)
{
    const QString suffix = "." + QFileInfo(request.path).suffix();
    return request.path.chopped(suffix.size()) + "-" + QString::number(place + 1) + "-" +
           lesson.steps[place].id.c_str() + (isAfter ? "-after" : "") + suffix;
}

Result<void> checkPictureFiles(const Course& course, const StepPictures& request)
{
    const Lesson& lesson = *course.lessons.front();
    for (int place = 0; place < std::ssize(lesson.steps); ++place) {
        if (!request.step.empty() && lesson.steps[place].id != request.step)
            continue;
        for (const bool isAfter : {false, true}) {
            const QString path = pictureFileOf(lesson, place, isAfter, request);
            if (Result<void> allowed = checkOutputFile(path.toStdString(), course.inputFiles);
                !allowed)
                return allowed;
        }
    }
    return {};
}

} // namespace

Result<void> writeStepPictures(const Course& course, const StepPictures& request,
                               Terminal& terminal)
{
    const std::shared_ptr<const Lesson> lesson = course.lessons.front();
    const std::vector<std::string> ids = namesOf(lesson->steps, &LessonStep::id);
    if (!request.step.empty() && std::ranges::count(ids, request.step) == 0)
        return checkAmong({request.step}, ids,
                          msg("%1 has no step %2.", code(lesson->name), code(request.step)));
    if (Result<void> allowed = checkPictureFiles(course, request); !allowed)
        return allowed;
    MainWindow window;
    LessonSession& session = window.lessons();
    session.setKeepsProgress(false);
    window.showSide(true);
    const LessonPane& pane = *window.findChild<LessonPane*>();
    const QWidget& content = window.content();
    session.setCourse(course);
    window.setPresenting(request.presents);
    window.showNormal();
    ExportOptions options = request.options;
    window.resize(options.size.isEmpty() ? QSize(1366, 768) : options.size);

    std::vector<std::string> files;
    const auto save = [&](bool isAfter) {
        settleLesson(session, content);
        const QString path = pictureFileOf(*lesson, session.place(), isAfter, request);
        files.push_back(path.toStdString());
        if (pane.hiddenHeight() > 0)
            terminal.note(msg("In %1 the words overflow by %2 pixels, and scroll.",
                              code(files.back()), pane.hiddenHeight()));
        options.size = window.size();
        return exportDrawing(
            path, [&](QPainter& painter, const QRectF&, const Theme&) { window.render(&painter); },
            lesson->name.c_str(), options);
    };
    for (int place = 0; place < std::ssize(ids); ++place) {
        if (!request.step.empty() && ids[place] != request.step)
            continue;
        session.open(lesson, place);
        const LessonStep& step = session.step();
        Result<void> saved = save(false);
        if (step.question)
            session.answer(request.answer.empty() ? wrongAnswerTo(*step.question) : request.answer);
        if (step.challenge)
            session.showSolution();
        if (saved && (step.question || step.challenge))
            saved = save(true);
        if (!saved)
            return saved;
    }
    terminal.printJson({{"files", files}});
    terminal.write(joined(files, "\n") + '\n');
    return {};
}

Result<void> writeGrades(const std::filesystem::path& answers, const Course& course,
                         const QString& path, Terminal& terminal)
{
    std::error_code ignored;
    std::vector<std::filesystem::path> files;
    if (std::filesystem::is_regular_file(answers, ignored))
        files = {answers};
    for (const auto& entry : std::filesystem::directory_iterator(answers, ignored)) {
        if (entry.is_regular_file(ignored) && entry.path().extension() != ".csv" &&
            !entry.path().filename().string().starts_with('.'))
            files.push_back(entry.path());
    }
    if (files.empty())
        return badInput({}, msg("There are no answers in %1.", code(answers.string())),
                        msg("Name the folder that holds the students' files."));
    std::ranges::sort(files);
    InputFiles inputs = course.inputFiles;
    inputs.insert(inputs.end(), files.begin(), files.end());
    if (!path.isEmpty()) {
        if (Result<void> allowed = checkOutputFile(path.toStdString(), inputs); !allowed)
            return allowed;
    }
    const std::vector<Grade> grades =
        gradeAnswers(files, course, terminal.progress(msg("Grading")));
    Json rows = Json::array();
    for (const Grade& grade : grades) {
        if (grade.result == "unreadable")
            terminal.note(grade.remark);
        rows.push_back({{"file", grade.file},
                        {"student", grade.student},
                        {"lesson", grade.lesson},
                        {"step", grade.step},
                        {"result", grade.result},
                        {"points", grade.points()},
                        {"answer", grade.record.answer},
                        {"hints", grade.record.hints},
                        {"saw_solution", grade.record.sawSolution},
                        {"remark", grade.remark}});
    }
    // Without the byte order mark, Excel misreads names that are not ASCII.
    Result<void> written =
        path.isEmpty() ? Result<void>()
                       : writeFileAtomically(path.toStdString(), "\uFEFF" + gradesCsv(grades));
    terminal.printJson({{"grades", rows}});
    if (path.isEmpty() || !written)
        terminal.write(gradesCsv(grades));
    return written;
}

} // namespace tilescope::inline cli
