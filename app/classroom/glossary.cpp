#include "app/classroom/glossary.h"

#include "app/classroom/lesson_session.h"

#include "app/widgets/parts.h"
#include <QLineEdit>
#include <QScrollArea>
#include <QVBoxLayout>

namespace tilescope::inline classroom {
namespace {

/// The terms that match the search. Matches in a name come before matches in the text.
std::string termsMatching(const std::vector<LessonText>& glossaries, const QString& words)
{
    const LessonText& own = inCurrentLanguage(glossaries);
    std::multimap<std::pair<bool, QString>, std::string> entries;
    for (const Chapter& term : own.chapters) {
        std::string names = "**" + term.opening.heading + "**";
        for (const LessonText& other : glossaries) {
            const std::string& name = other.chapter(term.id).opening.heading;
            if (!name.empty() && name != term.opening.heading)
                names += " · " + name;
        }
        const auto holds = [&](const std::string& text) {
            return QString::fromStdString(text).contains(words, Qt::CaseInsensitive);
        };
        const QString body = QString::fromStdString(term.opening.body).trimmed();
        if (holds(names) || holds(term.opening.body))
            entries.emplace(
                std::pair(!holds(names), QString(term.opening.heading.c_str()).toLower()),
                names + "\u2028" + body.toStdString() + "\n\n");
    }
    std::string markdown;
    for (const auto& [order, entry] : entries)
        markdown += entry;
    return entries.empty() ? GlossaryDialog::tr("No term has these words.").toStdString()
                           : markdown;
}

} // namespace

GlossaryDialog::GlossaryDialog(const std::vector<LessonText>& glossaries, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Glossary"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Search in either language"));
    search->setAccessibleName(search->placeholderText());
    auto* terms = new Prose(termsMatching(glossaries, {}));
    auto* content = new QWidget;
    stackIn(content, 0, {terms, nullptr})->setContentsMargins(2, 0, 14, 0);
    stackIn(this, 12, {search, scrollerOf(content)})->setContentsMargins(22, 18, 14, 14);
    connect(search, &QLineEdit::textChanged, this, [terms, glossaries](const QString& words) {
        terms->setMarkdown(termsMatching(glossaries, words.trimmed()), {});
    });
    resize(620, 640);
}

} // namespace tilescope::inline classroom
