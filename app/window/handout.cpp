#include "app/window/handout.h"

#include "app/classroom/prose.h"
#include "app/document/player.h"
#include "app/export/pdf_sheets.h"
#include "app/pages/comparison/comparison_clock.h"
#include "app/widgets/charts/export_file.h"
#include "app/widgets/painting.h"
#include "app/window/lesson_workspace.h"
#include "core/base/text.h"

#include <QVariantAnimation>

namespace tilescope::inline window {
namespace {

constexpr QSize kWorkspaceSize(1400, 700);
constexpr int kParagraphGap = 11;

/// `following` is the height of what must stay on the same sheet as this text.
void printProse(PdfSheets& sheets, const std::string& markdown, const ProseStyle& style,
                qreal following = 0)
{
    QTextDocument document;
    setProse(document, markdown, style, Theme::light());
    if (document.isEmpty())
        return;
    // Paging keeps lines whole in a text that is longer than a sheet.
    const QSizeF content = PdfSheets::kPrinted.size();
    document.setPageSize(content);
    const int pages = document.pageCount();
    if (pages == 1)
        document.setTextWidth(content.width());
    sheets.makeRoom(document.size().height() + following);
    for (int page = 0; page < pages; ++page) {
        const QRectF slice(0, page * content.height(), content.width(),
                           document.size().height() / pages);
        const QPointF corner = sheets.take(slice.height()).topLeft();
        sheets.painter().save();
        sheets.painter().translate(corner - slice.topLeft());
        document.drawContents(&sheets.painter(), slice);
        sheets.painter().restore();
    }
    sheets.skip(kParagraphGap);
}

/// Prints the step's view as an image, since a page's widgets draw themselves only for a screen.
void printScene(PdfSheets& sheets, LessonWorkspace& workspace)
{
    constexpr qreal kScale = 0.56;
    const QRect scene = workspace.scene();
    const auto draw = [&](QPainter& painter, const QRectF&, const Theme&) {
        workspace.render(&painter, {}, scene);
    };
    QRectF box = sheets.take(scene.height() * kScale);
    box.setWidth(scene.width() * kScale);
    sheets.painter().drawImage(box, imageOf(draw, {scene.size()}));
    strokeRounded(sheets.painter(), box, 2, Theme::light().rule, 1);
    sheets.skip(kParagraphGap);
}

void printLines(PdfSheets& sheets, int count)
{
    for (int line = 0; line < count; ++line)
        sheets.painter().fillRect(sheets.take(32).adjusted(0, 31, 0, 0), Theme::light().neutral);
    sheets.skip(kParagraphGap);
}

/// The question with its choices, or the goals.
std::string taskText(const LessonStep& step, const Chapter& chapter, bool isWorksheet)
{
    std::string markdown;
    if (step.question) {
        markdown = "**" + trimmedText(chapter.part("question").body) + "**\n\n";
        for (const LocatedText& choice : step.question->choices)
            markdown += (!isWorksheet && choice.text == step.question->answer.text ? "● " : "○ ") +
                        chapter.part("choice " + choice.text).heading + "\u2028";
    }
    for (const Formula& goal : step.challenge ? step.challenge->goals : std::vector<Formula>())
        markdown += "□ **" + chapter.part("goal " + goal.name).heading + "**\u2028";
    return markdown.ends_with("\u2028") ? markdown.substr(0, markdown.rfind("\u2028")) : markdown;
}

Result<void> addStep(LessonSession& session, LessonWorkspace& workspace, bool isWorksheet,
                     PdfSheets& sheets)
{
    constexpr qreal kWordsAndPicturePx = 480;
    const LessonStep& step = session.step();
    if (step.question && !isWorksheet)
        session.answer(LessonSession::kNoAnswer);
    settleLesson(session, workspace);
    if (session.content().problem)
        return Failure(*session.content().problem);
    const Chapter chapter = session.content().chapter;
    const ProseStyle style{{}, session.document().hues()};
    sheets.skip(kParagraphGap);
    printProse(sheets, std::to_string(session.place() + 1) + "\\. " + chapter.opening.heading,
               style.with(4, QFont::DemiBold), kWordsAndPicturePx);
    printProse(sheets, chapter.opening.body, style);
    printScene(sheets, workspace);
    printProse(sheets, taskText(step, chapter, isWorksheet), style, isWorksheet ? 60 : 0);
    if (isWorksheet && (step.question || step.challenge)) {
        printLines(sheets, step.question ? 2 : 4);
    } else if (!isWorksheet) {
        if (step.question && step.question->choices.empty())
            printProse(sheets, "● " + session.content().answer->rightAnswer, style);
        printProse(sheets, chapter.part("explain").body, style);
        printProse(sheets, chapter.part("solution").body, style);
    }
    return {};
}

} // namespace

void settleLesson(const LessonSession& session, const QWidget& window)
{
    Document& document = session.document();
    for (int calmRounds = 0; calmRounds < 3;) {
        calmRounds =
            isSettled(document) && isSettled(session) && isSettled(window) ? calmRounds + 1 : 0;
        // Pause, so that the picture shows the step's own moment.
        if (Player& player = document.player(); player.isPlaying()) {
            player.setPlaying(false);
            player.seek(player.position());
        }
        for (ComparisonClock* clock : window.findChildren<ComparisonClock*>()) {
            if (clock->isPlaying()) {
                clock->setPlaying(false);
                clock->setTime(1);
            }
        }
        waitUntilSettled(window);
    }
    for (QVariantAnimation* glide : window.findChildren<QVariantAnimation*>())
        if (glide->state() == QAbstractAnimation::Running)
            glide->setCurrentTime(glide->duration());
}

Result<void> writeHandout(const Course& course, const std::shared_ptr<const Lesson>& lesson,
                          bool isWorksheet, const QString& path)
{
    Document document;
    LessonSession session(document);
    LessonWorkspace workspace(session, {});
    session.setKeepsProgress(false);
    session.setCourse(course);
    workspace.resize(kWorkspaceSize);
    workspace.show();

    const Passage& opening = inCurrentLanguage(lesson->texts).opening;
    PdfSheets sheets(opening.heading.c_str());
    printProse(sheets, opening.heading, {{26, QFont::DemiBold}});
    printProse(sheets, opening.body, {{.colour = &Theme::muted}});
    if (isWorksheet)
        printProse(sheets, QWidget::tr("Name:").toStdString() + " " + std::string(40, '_'), {});
    for (int place = 0; place < std::ssize(lesson->steps); ++place) {
        session.open(lesson, place);
        if (Result<void> added = addStep(session, workspace, isWorksheet, sheets); !added)
            return added;
    }
    return sheets.save(path);
}

} // namespace tilescope::inline window
