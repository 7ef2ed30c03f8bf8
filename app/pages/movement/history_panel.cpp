#include "app/pages/movement/history_panel.h"

#include "app/pages/movement/history_list.h"
#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace tilescope::inline pages::inline movement {

HistoryPanel::HistoryPanel(Player& player, QWidget* parent)
    : QFrame(parent),
      m_player(player),
      m_field(new QLineEdit),
      m_problem(new MessageLabel({kSmallPx, QFont::Normal, &Theme::refusal})),
      m_summary(new MessageLabel({14})),
      m_note(new MessageLabel(kNoteStyle)),
      m_progress(new ProgressBar(tr("Following the element"))),
      m_list(new HistoryList),
      m_worker(new Worker(this))
{
    constexpr int kWidth = 330;
    styled("pane", this)->setFixedWidth(kWidth);
    setAccessibleName(tr("History of an element"));
    m_field->setAccessibleName(tr("Element"));
    m_field->setToolTip(tr("Type an element and press Enter. In the list, Ctrl and an arrow key "
                           "choose a neighbouring element."));
    styled("code", m_field);
    auto* closer = styled("quiet", new QPushButton(tr("Close")));
    closer->setToolTip("Esc");
    QLayout* heading = rowIn(
        nullptr, 8, {}, {styled("heading", new QLabel(tr("History of"))), {m_field, 1}, closer});
    QLayout* above =
        stackIn(nullptr, 5, {18, 12, 12, 6}, {heading, m_problem, m_summary, m_note, m_progress});
    stackIn(this, 0, {0, 0, 0, 4}, {above, {m_list, 1}});
    setFocusProxy(m_list);
    m_progress->setBusy(false);
    hide();

    connect(closer, &QPushButton::clicked, this, [this] { choose(std::nullopt); });
    connect(m_field, &QLineEdit::returnPressed, this, &HistoryPanel::chooseTyped);
    connect(m_list, &HistoryList::positionPicked, this, [this](std::int64_t position) {
        m_player.setPlaying(false);
        m_player.seek(position);
    });
    connect(m_worker, &Worker::progressed, this, [this](double share) {
        m_progress->setBusy(true);
        m_progress->setShare(share);
    });
    connect(m_worker, &Worker::busyChanged, this, [this] { m_progress->setBusy(false); });
    connect(&player, &Player::loaded, this, &HistoryPanel::followStudy);
    connect(&player, &Player::frameChanged, this, &HistoryPanel::followCursor);
    connect(&player, &Player::playingChanged, this, &HistoryPanel::followCursor);
}

void HistoryPanel::choose(const std::optional<ArrayElement>& element)
{
    m_element = element;
    m_problem->setMessage({});
    const bool hadKeys = isAncestorOf(window()->focusWidget());
    setVisible(element.has_value());
    if (!element && hadKeys)
        emit gaveUpFocus();
    if (element) {
        m_name = nameOfElement(m_player.study()->input(), *element);
        m_field->setText(QString::fromStdString(m_name));
        m_summary->setMessage(msg("Following it through the run…"));
        m_note->setMessage({});
        m_list->setEvents({}, {}, 0);
        fetch();
    } else {
        m_worker->cancel();
        m_histories = nullptr;
    }
    emit elementChanged();
}

void HistoryPanel::chooseTyped()
{
    const Result<ArrayElement> element =
        elementNamed(m_player.study()->input(), m_field->text().toStdString());
    if (!element) {
        m_problem->setMessage(wordsOf(element.error()));
        return;
    }
    choose(*element);
    m_list->setFocus();
}

void HistoryPanel::followStudy()
{
    m_histories = nullptr;
    if (!m_element)
        return;
    const Result<ArrayElement> same = elementNamed(m_player.study()->input(), m_name);
    choose(same ? std::optional(*same) : std::nullopt);
}

void HistoryPanel::followCursor()
{
    if (!m_element || !isVisible())
        return;
    const std::int64_t position = m_player.position();
    m_list->setPosition(position);
    if (m_listed && !m_player.isPlaying() && position != m_fetchedAround &&
        (position < m_listed->low || position > m_listed->high))
        fetch();
}

void HistoryPanel::fetch()
{
    m_listed.reset();
    m_isStale = !isVisible();
    if (m_isStale) {
        m_worker->cancel();
        return;
    }
    m_fetchedAround = m_player.position();
    m_worker->stream(
        [this, study = m_player.study(), known = m_histories, element = *m_element,
         around = m_fetchedAround](const Progress& progress, const Worker::Deliver& deliver) {
            const Result<std::shared_ptr<ElementHistories>> histories =
                known ? known : makeElementHistories(study->input(), progress);
            const Result<ElementHistory> history = histories.and_then(
                [&](const auto& made) { return made->of(element, around, progress); });
            deliver([this, histories, history] {
                m_histories = histories.value_or(nullptr);
                showHistory(history);
            });
        });
}

void HistoryPanel::showHistory(Result<ElementHistory> history)
{
    if (!history) {
        m_summary->setMessage(wordsOf(history.error()));
        m_note->setMessage({});
        m_list->setEvents({}, {}, 0);
        return;
    }
    m_listed = history->listed;
    m_summary->setMessage(history->summary);
    const Message hint = history->events.empty() ? msg("Nothing happens to it.")
                                                 : msg("Click an event to go to it.");
    m_note->setMessage(msg("%1 · %2", sourceLabel(history->source).toStdString(),
                           history->note.empty() ? hint : history->note));
    m_list->setEvents(std::move(history->events), Hues(m_player.study()->nest()), m_element->array);
    followCursor();
}

void HistoryPanel::moveBy(int rows, int columns)
{
    ArrayElement next = *m_element;
    const Array& array = m_player.study()->nest().arrays[next.array];
    const auto shift = [&](std::size_t fromLast, int distance) {
        if (fromLast > next.subscripts.size())
            return;
        const std::size_t at = next.subscripts.size() - fromLast;
        next.subscripts[at] =
            std::clamp<std::int64_t>(next.subscripts[at] + distance, 0, array.extents[at] - 1);
    };
    shift(1, columns);
    shift(2, rows);
    if (next != *m_element)
        choose(next);
}

void HistoryPanel::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        choose(std::nullopt);
    else if ((event->modifiers() & Qt::ControlModifier) && key >= Qt::Key_Left &&
             key <= Qt::Key_Down)
        moveBy((key == Qt::Key_Down) - (key == Qt::Key_Up),
               (key == Qt::Key_Right) - (key == Qt::Key_Left));
    else
        QFrame::keyPressEvent(event);
}

void HistoryPanel::showEvent(QShowEvent*)
{
    if (m_isStale && m_element)
        fetch();
    followCursor();
}

} // namespace tilescope::inline pages::inline movement
