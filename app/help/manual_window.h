#pragma once

#include "app/help/manual.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace tilescope::inline help {

class ManualView;

/// The manual in a window of its own, so that it can stand beside the work: the contents or the
/// results of a search at the left, and a page at the right.
class ManualWindow : public QWidget {
    Q_OBJECT
public:
    explicit ManualWindow(QWidget* parent);

    /// Raises the window at a link such as "window.md#keys". With none, it stays where it was.
    void showAt(const QString& link = {});
    /// The link that was followed last.
    [[nodiscard]] QString link() const { return m_trail.empty() ? QString() : m_trail[m_at].link; }

private:
    struct Visit {
        QString link;
        int scrolled = 0; ///< Where the reader was on leaving it.
    };

    void addKeys();
    void follow(const QUrl& url);
    void go(const QString& link);
    void retrace(int by);
    void showVisit();
    void fillList();
    void listContents();
    void listMatches();
    void markInContents();
    [[nodiscard]] QStringList searchWords() const;

    Manual m_manual; ///< Empty until it has been read.
    std::vector<Visit> m_trail;
    int m_at = -1;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QPushButton* m_back;
    QPushButton* m_forward;
    ManualView* m_view;
};

} // namespace tilescope::inline help
