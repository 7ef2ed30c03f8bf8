#pragma once

#include "app/document/worker.h"
#include "app/help/example_card.h"

class QButtonGroup;
class QGridLayout;

namespace tilescope::inline help {

/// A card for each example, and a tab for each topic. An example is simulated for its picture only
/// when its card comes into sight, one at a time and in the background.
class Gallery : public QWidget {
    Q_OBJECT
public:
    Gallery();

    /// Takes as many columns as fit in this width. Returns the width that they need.
    int fitWidth(int room);

signals:
    void examplePicked(const QString& name);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void placeCards();
    void simulateNext();

    std::vector<ExampleCard*> m_cards;
    std::deque<ExampleCard*> m_waiting; ///< For their moments. The first is being simulated.
    QButtonGroup* m_topics;
    QGridLayout* m_grid;
    Worker* m_worker;
    int m_columns = 0;
};

} // namespace tilescope::inline help
