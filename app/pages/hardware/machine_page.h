#pragma once

#include "app/pages/page.h"

class QScrollArea;

namespace tilescope::inline pages::inline hardware {

class MachineEffect;
class MachineFields;

/// Edits the machine of the active scale, under the totals that each edit changes.
class MachinePage : public Page {
    Q_OBJECT
public:
    explicit MachinePage(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] std::vector<Figure> figures() const override;

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void followDocument();
    void apply(Machine machine, const QString& gesture);
    void setMargins();

    MachineEffect* m_effect;
    QScrollArea* m_scroll;
    MachineFields* m_fields = nullptr;
    Machine m_shown; ///< The machine that the fields last received or emitted.
};

} // namespace tilescope::inline pages::inline hardware
