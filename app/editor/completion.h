#pragma once

#include <QCompleter>

class QKeyEvent;
class QStringListModel;
class QTextEdit;

namespace tilescope::inline editor {

/// Enter on either part of the keyboard, or the line feed that typing aids send in its place.
[[nodiscard]] bool endsLine(const QKeyEvent& event);

/// Offers completions of the word being typed. Tab takes the first. Enter takes one only after the
/// arrow keys have chosen it, so that typing a line in one go never changes it.
class Completion : public QCompleter {
    Q_OBJECT
public:
    /// `words` gets the line up to the start of the word.
    using Words = std::function<QStringList(const QString& before)>;

    Completion(QTextEdit& editor, Words words);

    /// Call before the editor handles a key. True if the key was for the list.
    bool takes(QKeyEvent& event);
    /// Call after the editor has handled it.
    void follow(const QKeyEvent& event);

private:
    void offer(int shortestPrefix);
    void finishWord(const QString& word);

    QTextEdit& m_editor;
    Words m_words;
    QStringListModel* m_model;
};

} // namespace tilescope::inline editor
