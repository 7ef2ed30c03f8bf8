#pragma once

#include "app/document/document.h"
#include "app/editor/code_tabs.h"
#include "app/pages/chart_column.h"
#include "core/lesson/controls.h"

#include <QFrame>

namespace tilescope::inline classroom {

/// The right-hand pane of a lesson or a presentation: the editors and the charts that a view names.
class SideColumn : public QFrame {
    Q_OBJECT
public:
    explicit SideColumn(Document& document, QWidget* parent = nullptr);

    /// Shows the view's panels and charts. While locked, nothing can be edited or swapped for
    /// another chart.
    void setView(const StepView& view, bool isLocked);
    /// Leaves out the tabs, sliders and menus that the lesson has not introduced.
    void setControls(const LessonControls& controls);
    /// A panel or a chart of the view, by its name in a lesson; or null.
    [[nodiscard]] QWidget* part(const std::string& name) const;
    [[nodiscard]] ChartColumn& charts() const { return *m_charts; }

private:
    CodeTabs* m_code;
    ChartColumn* m_charts;
    QWidget* m_editors;
    std::map<std::string, QWidget*> m_panels;
    std::vector<std::string> m_chartNames;
};

} // namespace tilescope::inline classroom
