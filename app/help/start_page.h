#pragma once

#include "app/help/gallery.h"
#include "app/help/paste_card.h"

#include <QScrollArea>

namespace tilescope::inline help {

/// What the window shows when it is given no file: the first lesson, a field for one's own code,
/// and the gallery. It opens nothing itself.
class StartPage : public QScrollArea {
    Q_OBJECT
public:
    StartPage();

    [[nodiscard]] PasteCard& pasteCard() const { return *m_paste; }
    [[nodiscard]] Gallery& gallery() const { return *m_gallery; }
    /// Offers to go back to the experiment of this title. With an empty one there is no offer.
    void setOpenWork(const QString& title);

signals:
    void firstLessonWanted();
    void courseWanted();
    void manualWanted();
    void openWorkWanted();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QWidget* makeLessonCard();

    QWidget* m_column;
    QPushButton* m_back;
    PasteCard* m_paste = nullptr;
    Gallery* m_gallery = nullptr;
};

} // namespace tilescope::inline help
