#pragma once

#include "app/widgets/message_label.h"
#include "core/machine/machine_form.h"

#include <QTimer>
#include <QWidget>

class QGridLayout;
class QLabel;

namespace tilescope::inline pages::inline hardware {

/// A field for each setting of a machine: a column for each level, and the overall ones below.
/// While the fields describe no valid machine, it shows why beside the wrong field and emits no
/// edit.
class MachineFields : public QWidget {
    Q_OBJECT
public:
    explicit MachineFields(const Machine& machine, QWidget* parent = nullptr);

    /// Shows another machine, unless it would need other fields: then it returns false.
    bool setMachine(const Machine& machine);

signals:
    /// Quick edits with the same `gesture`, if it is not empty, belong together.
    void edited(const Machine& machine, const QString& gesture);
    void problemShown(QWidget* label);

private:
    struct Field {
        FormField place;
        QWidget* editor = nullptr;
        QGridLayout* grid = nullptr;
        int row = 0; ///< The row below it is kept free for an error message.
    };

    [[nodiscard]] QLayout* makeLevels();
    [[nodiscard]] QLayout* makeOverall();
    void addField(FormField place, QGridLayout& grid, int row, int column);
    [[nodiscard]] QWidget* makeTypedField(FormField place);
    void showText(const Field& field);
    void commit();
    void showProblem(const Result<Machine>& machine);

    Machine m_machine; ///< The last valid machine.
    MachineForm m_form;
    std::vector<Field> m_fields;
    std::vector<QLabel*> m_summaries;
    MessageLabel* m_problem;
    QString m_gesture;
    QTimer m_pause; ///< A pause in typing, after which the text is applied.
};

} // namespace tilescope::inline pages::inline hardware
