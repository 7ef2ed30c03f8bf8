#include "app/help/manual.h"

#include "app/help/manual_files.h"
#include "app/widgets/language.h"
#include "app/widgets/rich_text.h"
#include "core/schedule/step_guide.h"

#include <QRegularExpression>

namespace tilescope::inline help {
namespace {

struct ManualPart {
    Message heading;
    QStringList names;
};

/// A page that is not named here is listed at the end of the last part.
std::vector<ManualPart> manualParts()
{
    return {
        {msg("First steps"), {"window", "classroom", "files", "install"}},
        {msg("Your own code"), {"language", "cuda", "c-files", "references", "traces"}},
        {msg("Schedules"), {"steps", "schedule", "storage", "speed"}},
        {msg("Machines and their models"),
         {"machines", "caches", "accesses", "locality", "gpu", "accelerator", "mapper"}},
        {msg("Measuring and comparing"),
         {"running", "probes", "versions", "race", "charts", "export"}},
        {msg("For reference"), {"command-line", "lessons", "korean", "architecture"}},
    };
}

QString markdownOf(const Message& message)
{
    QString markdown;
    for (const TextRun& run : translatedRuns(message)) {
        const QString mark = run.isCode ? "`" : run.isStrong ? "**" : "";
        markdown += mark + QString::fromStdString(run.text) + mark;
    }
    return markdown + "\n\n";
}

QString fenced(const std::string& code)
{
    return "```c\n" + QString::fromStdString(code).trimmed() + "\n```\n\n";
}

QString stepsMarkdown()
{
    QString markdown =
        "# " + markdownOf(msg("Every step, before and after")) +
        markdownOf(msg("A schedule is a list of steps, one on each line. Each step rewrites the "
                       "program's loops or the storage of its arrays, and is proved to keep the "
                       "result. The code below is what Tilescope makes of each small example.")) +
        markdownOf(pragmaRemark()) +
        QObject::tr("The exact rules are in [Schedules and loop steps](schedule.md) and "
                    "[Storage steps](storage.md).") +
        "\n\n";
    std::string_view topic;
    for (const StepGuide& guide : stepGuides()) {
        if (std::exchange(topic, guide.topic.pattern) != guide.topic.pattern)
            markdown += "## " + markdownOf(guide.topic);
        markdown += "### " + markdownOf(msg("%1", code(guide.keyword))) +
                    markdownOf(msg("%1 %2", guide.summary, guide.description));
        if (const Result<StepIllustration> shown = illustrate(guide.example))
            markdown += markdownOf(beforeCaption(guide.example)) + fenced(shown->before) +
                        markdownOf(afterCaption(guide.example)) + fenced(shown->after);
    }
    return markdown;
}

QString withoutMarks(QString line)
{
    static const QRegularExpression link(R"(\[([^\]]*)\]\([^)\s]*\))");
    static const QRegularExpression marks(R"(`|\*\*|^[-|: ]+$|^\||\|$|\\(?=\|))");
    return line.replace(link, "\\1").remove(marks).replace(" | ", " · ");
}

QString anchorOf(const QString& heading, const std::vector<ManualSection>& earlier)
{
    static const QRegularExpression dropped(R"([^\p{L}\p{N}_ -])");
    const QString plain = heading.toLower().remove(dropped).replace(' ', '-');
    QString anchor = plain;
    for (int copy = 1; std::ranges::count(earlier, anchor, &ManualSection::anchor) > 0; ++copy)
        anchor = plain + '-' + QString::number(copy);
    return anchor;
}

ManualPage pageFrom(const QString& file, const Message& part, const QString& markdown)
{
    static const QRegularExpression heading(R"(^(#+) +(.*))");
    static const QRegularExpression fence(R"(^ *(`{3,}))");
    ManualPage page{file, translated(part), markdown};
    QString openFence;
    for (const QString& line : markdown.split('\n')) {
        const QString ticks = fence.match(line).captured(1);
        if (ticks.size() >= std::max<qsizetype>(openFence.size(), 1)) {
            openFence = openFence.isEmpty() ? ticks : QString();
        } else if (const auto match = heading.match(line);
                   openFence.isEmpty() && match.hasMatch()) {
            const QString words = withoutMarks(match.captured(2));
            page.sections.push_back(
                {words, static_cast<int>(match.capturedLength(1)), anchorOf(words, page.sections)});
        } else if (!page.sections.empty()) {
            page.sections.back().text += (openFence.isEmpty() ? withoutMarks(line) : line) + ' ';
        }
    }
    if (page.sections.empty())
        page.sections.push_back({.heading = file, .text = markdown});
    for (ManualSection& section : page.sections)
        section.text = section.text.simplified();
    return page;
}

/// Whole words from around the first place that has `word`.
QString excerptOf(const QString& text, const QString& word)
{
    constexpr qsizetype kBefore = 24;
    constexpr qsizetype kLength = 76;
    const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
    const qsizetype begin = at > kBefore ? text.lastIndexOf(' ', at - kBefore) + 1 : 0;
    const qsizetype end = text.indexOf(' ', begin + kLength);
    return (begin > 0 ? "… " : "") +
           (end < 0 ? text.mid(begin) : text.mid(begin, end - begin) + " …");
}

/// 0 if the section lacks one of the words.
qsizetype relevanceOf(const ManualSection& section, const QStringList& words)
{
    constexpr qsizetype kHeadingWeight = 1000;
    qsizetype relevance = 0;
    for (const QString& word : words) {
        const qsizetype own =
            section.text.count(word, Qt::CaseInsensitive) +
            (section.heading.contains(word, Qt::CaseInsensitive) ? kHeadingWeight : 0);
        if (own == 0)
            return 0;
        relevance += own;
    }
    const bool isNamedSo = section.heading.compare(words.join(' '), Qt::CaseInsensitive) == 0;
    return relevance + (isNamedSo ? kHeadingWeight : 0);
}

} // namespace

const ManualPage* Manual::pageOf(const QString& link) const
{
    const auto found = std::ranges::find(pages, link.section('#', 0, 0), &ManualPage::file);
    return found == pages.end() ? nullptr : &*found;
}

std::vector<ManualMatch> Manual::search(const QStringList& words) const
{
    std::multimap<qsizetype, ManualMatch, std::greater<>> ranked;
    for (const ManualPage& page : pages) {
        for (const ManualSection& section : page.sections) {
            if (const qsizetype relevance = relevanceOf(section, words); relevance > 0)
                ranked.emplace(relevance, ManualMatch{page.file + '#' + section.anchor,
                                                      page.title(), section.heading,
                                                      excerptOf(section.text, words.front())});
        }
    }
    std::vector<ManualMatch> matches;
    matches.reserve(ranked.size());
    for (auto& [relevance, match] : ranked)
        matches.push_back(std::move(match));
    return matches;
}

Manual readManual()
{
    std::map<QString, QString> unlisted{{Manual::kStepsFile, stepsMarkdown()}};
    for (const auto& [file, text] : manualFiles())
        unlisted[QString::fromUtf8(file)] = QString::fromUtf8(text);
    Manual manual;
    const std::vector<ManualPart> parts = manualParts();
    for (const ManualPart& part : parts) {
        for (const QString& name : part.names) {
            if (const auto page = unlisted.extract(name + ".md"))
                manual.pages.push_back(pageFrom(page.key(), part.heading, page.mapped()));
        }
    }
    for (const auto& [file, markdown] : unlisted)
        manual.pages.push_back(pageFrom(file, parts.back().heading, markdown));
    return manual;
}

} // namespace tilescope::inline help
