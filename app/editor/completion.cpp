#include "app/editor/completion.h"

#include "app/widgets/theme.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QStringListModel>
#include <QTextBlock>
#include <QTextEdit>

namespace tilescope::inline editor {

bool endsLine(const QKeyEvent& event)
{
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter || event.text() == "\n";
}

Completion::Completion(QTextEdit& editor, Words words)
    : QCompleter(&editor),
      m_editor(editor),
      m_words(std::move(words)),
      m_model(new QStringListModel(this))
{
    setModel(m_model);
    setWidget(&editor);
    popup()->setFont(codeFont());
    connect(this, qOverload<const QString&>(&QCompleter::activated), this, &Completion::finishWord);
}

bool Completion::takes(QKeyEvent& event)
{
    if (event.key() == Qt::Key_Space && (event.modifiers() & Qt::ControlModifier)) {
        offer(0);
        return true;
    }
    const bool isEnter = endsLine(event);
    if (!popup()->isVisible() ||
        !(isEnter || event.key() == Qt::Key_Tab || event.key() == Qt::Key_Escape))
        return false;
    const QModelIndex chosen = popup()->currentIndex();
    popup()->hide();
    if (event.key() == Qt::Key_Escape)
        return true;
    if (isEnter && !chosen.isValid())
        return false;
    finishWord(chosen.isValid() ? chosen.data().toString() : currentCompletion());
    return true;
}

void Completion::follow(const QKeyEvent& event)
{
    const bool typesWord = !event.text().isEmpty() && event.text().back().isLetterOrNumber();
    if (typesWord || event.key() == Qt::Key_Underscore ||
        (popup()->isVisible() && event.key() == Qt::Key_Backspace))
        offer(2);
    else if (event.key() != Qt::Key_Shift && event.key() != Qt::Key_Control)
        popup()->hide();
}

void Completion::offer(int shortestPrefix)
{
    const QTextCursor cursor = m_editor.textCursor();
    const QString line = cursor.block().text().left(cursor.positionInBlock());
    qsizetype start = line.size();
    while (start > 0 && (line[start - 1].isLetterOrNumber() || line[start - 1] == '_'))
        --start;
    const QString prefix = line.mid(start);
    QStringList words = m_words(line.left(start));
    words.removeDuplicates();
    m_model->setStringList(words);
    setCompletionPrefix(prefix);
    if (prefix.size() < shortestPrefix || completionCount() == 0 || words.contains(prefix)) {
        popup()->hide();
        return;
    }
    QRect place = m_editor.cursorRect();
    place.moveLeft(place.left() - m_editor.fontMetrics().horizontalAdvance(prefix) - 4);
    place.setWidth(std::max(160, popup()->sizeHintForColumn(0) + 24));
    complete(place);
    popup()->setCurrentIndex({});
}

void Completion::finishWord(const QString& word)
{
    m_editor.insertPlainText(word.mid(completionPrefix().size()));
}

} // namespace tilescope::inline editor
