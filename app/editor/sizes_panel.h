#pragma once

#include "app/document/document.h"

#include <QWidget>
#include <set>

class QDoubleSpinBox;
class QGridLayout;
class QMenu;
class QPushButton;

namespace tilescope::inline editor {

class SizeSlider;

/// A slider for each parameter, with its value at both scales. The headings of the two columns of
/// values switch the scale that the sliders, the picture and the charts follow.
class SizesPanel : public QWidget {
    Q_OBJECT
public:
    explicit SizesPanel(Document& document, QWidget* parent = nullptr);

    /// What a lesson has not introduced yet.
    struct Withheld {
        std::set<std::string> sizes;
        bool otherScale = false; ///< The switch of scales, and the real run's values.
        bool menu = false;
    };
    void withhold(Withheld withheld);

private:
    struct Row {
        std::string name;
        QWidget* label = nullptr;
        SizeSlider* slider = nullptr;
        std::array<QDoubleSpinBox*, 2> boxes{}; ///< By scale.
    };

    void refresh();
    void addRow(const std::string& name);
    void fillMenu(QMenu& menu);
    void askForSize();
    void noteLeftOverSteps();
    [[nodiscard]] bool isInUse(const std::string& name) const;
    /// The file's own parameters, then those that the program defines or the window assumes. One
    /// that is out of use has no slider, but keeps its values in case its text comes back.
    [[nodiscard]] Parameters shownAt(Scale scale) const;

    Document& m_document;
    QGridLayout* m_grid;
    std::array<QPushButton*, 2> m_scaleButtons{};
    QPushButton* m_more = nullptr;
    Withheld m_withheld;
    std::vector<Row> m_rows;
    std::set<std::string> m_added;           ///< Added by the user, and not used yet.
    std::set<std::string> m_ofLeftOverSteps; ///< Only steps of an earlier program use them.
    std::optional<Experiment> m_studied;
};

} // namespace tilescope::inline editor
