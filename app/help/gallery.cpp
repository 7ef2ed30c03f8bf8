#include "app/help/gallery.h"

#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QPushButton>

namespace tilescope::inline help {
namespace {

constexpr int kCardGapPx = 16;
constexpr int kMostColumns = 5;

} // namespace

Gallery::Gallery()
    : m_topics(new QButtonGroup(this)),
      m_grid(new QGridLayout),
      m_worker(new Worker(this, &RunQueue::ofThisProgram()))
{
    QHBoxLayout* tabs = rowIn(nullptr, 18, {0, 0, 0, 8}, {newTab(*m_topics, tr("All topics"))});
    stackIn(
        this, 4, {},
        {newLabel(msg("Or open an example"), {kHeadlinePx, QFont::DemiBold}),
         newLabel(msg("Each picture is one simulated moment of that example's run."), kNoteStyle),
         tabs, m_grid, nullptr});
    const std::vector<Example> all = examples();
    for (const Example& example : all) {
        if (const QString topic = translated(example.topic);
            topic != m_topics->buttons().back()->text())
            tabs->addWidget(newTab(*m_topics, topic));
    }
    tabs->addStretch();
    for (const Example& example : all) {
        auto* card = new ExampleCard(example);
        card->setParent(this);
        m_cards.push_back(card);
        connect(card, &ExampleCard::clicked, this,
                [this, card] { emit examplePicked(QString::fromStdString(card->example().name)); });
        connect(card, &ExampleCard::momentWanted, this, [this, card] {
            if (std::ranges::count(m_waiting, card) > 0)
                return;
            m_waiting.push_back(card);
            if (m_waiting.size() == 1)
                simulateNext();
        });
    }
    m_grid->setSpacing(kCardGapPx);
    m_grid->setAlignment(Qt::AlignLeft);
    connect(m_topics, &QButtonGroup::idClicked, this, &Gallery::placeCards);
}

int Gallery::fitWidth(int room)
{
    constexpr int kPitch = ExampleCard::kSize.width() + kCardGapPx;
    const int columns = std::clamp((room + kCardGapPx) / kPitch, 1, kMostColumns);
    if (std::exchange(m_columns, columns) != columns)
        placeCards();
    return columns * kPitch - kCardGapPx;
}

void Gallery::placeCards()
{
    for (ExampleCard* card : m_cards)
        m_grid->removeWidget(card);
    int place = 0;
    for (ExampleCard* card : m_cards) {
        const bool isWanted = m_topics->checkedId() == 0 || m_topics->checkedButton()->text() ==
                                                                translated(card->example().topic);
        if (isWanted) {
            m_grid->addWidget(card, place / m_columns, place % m_columns);
            ++place;
        }
        card->setVisible(isWanted);
    }
}

void Gallery::simulateNext()
{
    // A card that has been scrolled past asks again when it comes back.
    while (m_waiting.size() > 1 && m_waiting.front()->visibleRegion().isEmpty())
        m_waiting.pop_front();
    if (m_waiting.empty())
        return;
    const auto work = [example = m_waiting.front()->example()](const Progress& progress) {
        return momentOf(example, progress);
    };
    m_worker->run(work, [this](Result<ExampleMoment> moment) {
        m_waiting.front()->setMoment(std::move(moment));
        m_waiting.pop_front();
        simulateNext();
    });
}

void Gallery::hideEvent(QHideEvent*)
{
    m_worker->cancel();
    m_waiting.clear();
}

} // namespace tilescope::inline help
