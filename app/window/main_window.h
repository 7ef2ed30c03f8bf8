#pragma once

#include "app/classroom/beside.h"
#include "app/classroom/lesson_session.h"
#include "app/classroom/presenter.h"
#include "app/classroom/side_column.h"
#include "app/pages/chart_column.h"
#include "app/pages/page.h"

class QMenu;
class QPushButton;
class QStackedWidget;
class QUndoGroup;

namespace tilescope::inline window {

class Columns;
class CourseActions;
class FileActions;
class Header;
class LessonWorkspace;
class Notice;
class PageStack;
class PresenterControls;

/// The workbench: editors at the left, a page in the middle and charts at the right, all on one
/// document. It is empty until something is opened. The Lessons side has a document of its own, so
/// a lesson never disturbs the user's experiment.
class MainWindow : public QWidget {
    Q_OBJECT
public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    [[nodiscard]] Document& document() const { return *m_document; }
    /// Opens a .tile file, a C file, a folder of lessons, or an example or a lesson by its name. A
    /// failure is shown in the window.
    void open(const QString& name);
    /// Null if there is no page of this name.
    Page* showPage(const QString& name);
    /// Takes over another window's work, unsaved edits included, and its place on the screen.
    void continueFrom(const MainWindow& other);
    /// Takes the size, the place and the columns of the window that was closed last.
    void restoreLayout();

    [[nodiscard]] LessonSession& lessons() const { return *m_session; }
    void showSide(bool isLessons);
    /// Fills the screen with the page, magnified. Every question of a lesson is open again.
    void setPresenting(bool isPresenting);
    /// All that is seen. While presenting, it is not among the window's children.
    [[nodiscard]] QWidget& content() const { return *m_content; }

signals:
    /// The user chose another language. This window's text does not change.
    void languageChanged();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void followRuns(Document& document);

    // In main_window_menus.cpp.
    void addMenus();
    void fillEditMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void addClassroomKeys(QMenu& view);
    void fillExportMenu(QMenu& menu);

    // In main_window_layout.cpp.
    void followColumns();
    /// Whether the editors, the page and the charts cannot all have the width that they need.
    [[nodiscard]] bool isCrowded() const;
    /// The editors' width if the user has not chosen one.
    [[nodiscard]] int usualEditorsWidth() const;
    void toggleWideEditors();
    void setWantsCharts(bool wants);
    void showChartsIfRoom();
    void rememberLayout() const;

    // In main_window_presenting.cpp.
    void addPresenterControls();
    /// To the next step of a lesson, or else to the next page; back, with -1.
    void turn(int by);
    /// Puts beside the picture what the presenter has chosen and what the step needs.
    void resetBeside();
    void toggleBeside(Beside::Part part);
    void showBeside();
    void showPresenterControls();

    // In main_window_lessons.cpp.
    void makeLessonWorkspace();
    void followLesson();
    void showNotesWindow();
    [[nodiscard]] bool isOnLessons() const;
    /// The document, pages and charts of the side that is shown.
    [[nodiscard]] Document& shownDocument() const;
    [[nodiscard]] PageStack& shownPages() const;
    [[nodiscard]] ChartColumn& shownCharts() const;

    /// The documents are the last children to be destroyed, since all the others refer to them.
    Document* m_document;
    LessonSession* m_session;
    QWidget* m_content; ///< All that is seen. The presenter borrows it.
    FileActions* m_files;
    Notice* m_notice;
    PageStack* m_pages;
    ChartColumn* m_charts;
    Columns* m_columns;
    Header* m_header;
    QStackedWidget* m_sides;
    QUndoGroup* m_histories;
    CourseActions* m_course = nullptr;
    LessonWorkspace* m_workspace = nullptr; ///< Made when it is first shown.
    QWidget* m_footer = nullptr;
    Presenter* m_presenter = nullptr;
    PresenterControls* m_presenterControls = nullptr;
    SideColumn* m_besidePicture = nullptr; ///< On the Explore side, while presenting.
    Beside m_chosenBeside;
    Beside m_beside;
    std::string m_presentedChart;
    std::array<QList<QAction*>, 2> m_actionsOfSide; ///< Menus and items that only one side has.
    QList<QAction*> m_paneSwitches;        ///< Their object names are their keys in the settings.
    QPushButton* m_chartsButton = nullptr; ///< Shown while the window is crowded.
    bool m_wantsCharts = true;
    bool m_wantsChartsIfCrowded = false;
    /// As the user has set them. With 0, a column follows the window's width.
    int m_editorsWidth = 0;
    int m_chartsWidth = 0;
};

} // namespace tilescope::inline window
