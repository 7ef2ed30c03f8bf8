#include "core/lesson/controls.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/lesson/lesson_text.h"

#include <algorithm>

namespace tilescope::inline lesson {
namespace {

using Phrases = std::vector<std::string_view>;

/// A control, and the phrases by which a lesson's words may refer to it. A phrase in lower case
/// matches in any case. A needless match only shows a control early, so the lists are generous.
struct ControlPhrases {
    std::string name;
    Phrases phrases;
};

const std::vector<ControlPhrases>& controlPhrases()
{
    static const std::vector<ControlPhrases> table{
        {"timeline", {"timeline", "time line", "strip", "rewind", "to the end", "타임라인"}},
        {"step-by", {"step by", "by access", "by miss", "by loop", "by phase", "이동 단위"}},
        {"playback-speed", {"the speed", "playback speed", "speed up", "slow down", "재생 속도"}},
        {"scales", {"real run", "watched", "real scale", "실제 실행", "관찰 규모"}},
        {"more-sizes", {"More…", "More...", "input data", "add a size", "더 보기", "입력 데이터"}},
        {"chart-menu", {"⋯", "another chart", "chart's menu", "다른 차트"}},
        {"machine-menu", {"machine", "preset", "머신"}},
        {"run", {"run for real", "run it for real", "ctrl+r", "실제로 실행"}},
        {"export", {"export", "내보내기"}},
        {"program", {"Program", "program tab"}},
        {"scheduled",
         {"Scheduled", "scheduled tab", "**Running**", "running tab", "실행 중** 탭",
          "실행 중 탭"}},
        {"source", {"Source", "source tab", "**CUDA**", "CUDA tab", "CUDA 탭", "소스"}},
        {"assembly", {"assembly", "PTX", "어셈블리"}},
    };
    return table;
}

/// All the words of a step, in every language, on one line.
class StepWords {
public:
    StepWords(const Lesson& lesson, const LessonStep& step)
    {
        std::string all;
        for (const LessonText& text : lesson.texts) {
            const Chapter& chapter = text.chapter(step.id);
            all += chapter.opening.heading + ". " + chapter.opening.body + " ";
            for (const auto& [name, part] : chapter.parts)
                all += part.heading + ". " + part.body + " ";
        }
        // Of the figures, only those that follow the student's edits speak of a control.
        const auto keepLive = [](const LocatedText& figure) -> Result<std::string> {
            return hasWord(figure.text, "now") ? " " + figure.text + " " : " ";
        };
        m_text = joined(textWords(withBracesFilled(all, 1, keepLive).value_or(all)), " ");
        m_lowerCase = lowerCase(m_text);
    }

    [[nodiscard]] bool hasAny(const Phrases& phrases) const
    {
        return std::ranges::any_of(phrases, [this](std::string_view phrase) {
            return m_text.find(phrase) != std::string::npos ||
                   m_lowerCase.find(phrase) != std::string::npos;
        });
    }

    [[nodiscard]] bool hasName(const std::string& name) const { return hasWord(m_text, name); }

    /// Most labels are common words, so the label must be bold, or be called a page, or have its
    /// capital letter in the middle of a sentence.
    [[nodiscard]] bool namesPage(const std::string& label) const
    {
        for (const char* noun : {" page", " tab", " view", " 페이지", " 탭", " 화면"})
            if (hasAny({lowerCase(label) + noun, lowerCase(label) + "**" + noun}))
                return true;
        if (hasAny({"**" + label + "**"}))
            return true;
        for (std::size_t at = findWord(m_text, label, 2); at != std::string::npos;
             at = findWord(m_text, label, at + 1)) {
            if (label != lowerCase(label) && m_text.find_first_of(".?!", at - 2) != at - 2)
                return true;
        }
        return false;
    }

private:
    std::string m_text;
    std::string m_lowerCase;
};

bool isListed(const std::vector<LocatedText>& list, const std::string& name)
{
    return std::ranges::count(list, name, &LocatedText::text) > 0;
}

void addUsedBy(const StepView& view, const Lesson& lesson, std::set<std::string>& names)
{
    const auto addIf = [&](bool isUsed, const char* name) {
        if (isUsed)
            names.insert(name);
    };
    if (view.picture.empty())
        names.insert(view.page.text);
    // The panel `launch` has the name of a page, which it does not introduce.
    for (const char* tab : {"program", "scheduled", "source", "assembly"})
        addIf(isListed(view.panels, tab), tab);
    for (const LocatedText& control : view.controls)
        names.insert(control.text);
    const bool showsRuns = view.page.text == "result" || view.page.text == "roofline" ||
                           std::ranges::any_of(view.charts, [](const LocatedText& chart) {
                               const FigureKind* kind = findFigure(chart.text);
                               return kind != nullptr && kind->usesTrials;
                           });
    addIf(showsRuns, "run");
    const LessonExperiment& shown = *lesson.experiment(view.experiment.text);
    addIf(shown.scale == Scale::Real, "scales");
    // With steps, the loops that run are not those of the program.
    addIf(!shown.experiment.schedule.empty() || isListed(view.panels, "schedule"), "scheduled");
    addIf(view.speed > 0 || isListed(view.pointedAt, "timeline") ||
              isListed(view.hidden, "timeline"),
          "timeline");
    addIf(view.speed > 0, "playback-speed");
    addIf(!view.unit.empty(), "step-by");
}

/// The sizes that a step with sliders is about. If it singles out none, that is all of them.
std::set<std::string> sizesOf(const LessonStep& step, const Lesson& lesson, const StepWords& words)
{
    const auto sizesIn = [&](const StepView& view) {
        const LessonExperiment& own = *lesson.experiment(view.experiment.text);
        return own.experiment.parametersAt(own.scale);
    };
    const Parameters before = sizesIn(step.view);
    const Parameters after = sizesIn(step.revealed);
    const std::string& schedule =
        lesson.experiment(step.revealed.experiment.text)->experiment.schedule;
    const bool speaksOfTiles = words.hasAny({"tile size", "타일 크기"});
    std::set<std::string> all;
    std::set<std::string> singledOut;
    for (const Parameters* sizes : {&before, &after}) {
        for (const Parameter& size : *sizes) {
            all.insert(size.name);
            if (words.hasName(size.name) || (speaksOfTiles && mentions(schedule, size.name)) ||
                valueOf(before, size.name) != valueOf(after, size.name) ||
                (step.challenge && isListed(step.challenge->mayChange, size.name)))
                singledOut.insert(size.name);
        }
    }
    return singledOut.empty() || words.hasAny({"sliders", "슬라이더들"}) ? all : singledOut;
}

void addIntroducedBy(const LessonStep& step, bool isAnswered, const Lesson& lesson,
                     const PageLabels& labels, std::set<std::string>& names)
{
    addUsedBy(step.view, lesson, names);
    if (isAnswered)
        addUsedBy(step.revealed, lesson, names);
    const StepWords words(lesson, step);
    for (const ControlPhrases& control : controlPhrases())
        if (words.hasAny(control.phrases))
            names.insert(control.name);
    for (const auto& [page, label] : labels)
        if (words.namesPage(label))
            names.insert(page);
    if (step.challenge && isListed(step.challenge->mayChange, "machine"))
        names.insert({"machine", "machine-menu"});
    if (step.challenge && isListed(step.challenge->mayChange, "inputs"))
        names.insert("more-sizes");
    if (isListed(step.view.panels, "sizes") || isListed(step.revealed.panels, "sizes"))
        names.merge(sizesOf(step, lesson, words));
}

} // namespace

std::vector<std::string> controlNames()
{
    std::vector<std::string> names = namesOf(controlPhrases(), &ControlPhrases::name);
    names.insert(names.end(), {"gestures", "all"});
    return names;
}

LessonControls controlsAt(const Lesson& lesson, int place, bool isAnswered,
                          const PageLabels& labels)
{
    LessonControls controls;
    for (int at = 0; at <= place; ++at)
        addIntroducedBy(lesson.steps[at], at < place || isAnswered, lesson, labels, controls.names);
    if (controls.has("run"))
        controls.names.insert("scales");
    const bool isUnderstood = std::ranges::any_of(lesson.texts, [](const LessonText& text) {
        return text.language == "en" || text.language == "ko";
    });
    controls.hasAll = controls.has("all") || !isUnderstood;

    const LessonStep& step = lesson.steps[place];
    const StepView& view = isAnswered ? step.revealed : step.view;
    // A gesture writes a step or a size, so it is offered where the student can see that happen.
    for (const char* panel : {"schedule", "sizes", "dataflow"})
        if (isListed(view.panels, panel))
            controls.names.insert("gestures");
    // A step without sliders withholds none from a student who asks for them.
    if (isListed(view.panels, "sizes")) {
        const Experiment& experiment = lesson.experiment(view.experiment.text)->experiment;
        for (const Parameter& size : experiment.parametersAt(Scale::Watched))
            if (!controls.has(size.name))
                controls.withheldSizes.insert(size.name);
    }
    return controls;
}

} // namespace tilescope::inline lesson
