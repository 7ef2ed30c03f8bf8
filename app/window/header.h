#pragma once

#include "app/window/file_actions.h"

#include <QFrame>

class QButtonGroup;
class QLabel;
class QMenuBar;
class QPushButton;

namespace tilescope::inline window {

class RunResult;

/// The top of the window: the menus, the experiment and its machine, and the button that runs it.
class Header : public QFrame {
    Q_OBJECT
public:
    Header(Document& document, FileActions& files, QWidget* parent = nullptr);

    [[nodiscard]] QMenuBar& menus() const { return *m_menus; }

    /// Goes back to the Explore side's document.
    void showExplore();
    /// Which buttons a lesson has introduced.
    struct Offered {
        bool machine = true;
        bool run = true;
        bool exports = true;
    };
    /// Acts on a lesson's document. In the overview there is no title, and no experiment.
    void showLesson(Document& document, const QString& title, bool isLocked, Offered offered);
    /// Puts a widget before the buttons at the right.
    void addControls(QWidget* controls);
    /// While presenting, the header is lower, has no menus, and shows the real run's result.
    void setPresenting(bool isPresenting);

signals:
    void sideWanted(bool isLessons);
    void presentingWanted(bool isPresenting);
    /// The menu is about to open, and is empty.
    void exportsWanted(QMenu* menu);
    void pageWanted(const QString& name);
    void failed(const Diagnostic& problem);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    [[nodiscard]] QWidget* makeSides();
    void follow(Document& document);
    void refresh();
    void showParts();
    void showTitle();
    void fillMachines(QMenu& menu);
    void choose(const QString& machine);
    void compare();

    Document& m_explored;
    Document* m_document = nullptr; ///< The document of the side that is shown.
    QString m_lessonTitle;
    Offered m_offered;
    bool m_isPresenting = false;
    QButtonGroup* m_sides;
    QWidget* m_sidesBox = nullptr;
    QLabel* m_name;
    QLabel* m_lesson;
    QLabel* m_on;
    QMenuBar* m_menus;
    QPushButton* m_title;
    QPushButton* m_machine;
    QPushButton* m_compare;
    QPushButton* m_present;
    QPushButton* m_export;
    QPushButton* m_run;
    RunResult* m_result;
};

} // namespace tilescope::inline window
