#include "app/pages/accesses/accesses_page.h"

#include "app/pages/accesses/access_list.h"
#include "app/pages/accesses/access_summary.h"
#include "app/pages/movement/playback_controls.h"
#include "app/pages/movement/playback_keys.h"
#include "app/widgets/message_label.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"
#include "core/model/cpu/cpu_model.h"

#include <QCheckBox>
#include <QComboBox>

namespace tilescope::inline pages::inline accesses {

AccessesPage::AccessesPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_summary(new AccessSummary),
      m_list(new AccessList),
      m_note(new MessageLabel(kNoteStyle)),
      m_rowWorker(new Worker(this)),
      m_stepWorker(new Worker(this)),
      m_checkpointWorker(new Worker(this, document.hold()))
{
    Player& player = document.player();
    stackIn(this, 0, {},
            {m_summary,
             makeChoices(),
             {m_list, 1},
             stackIn(nullptr, 0, {30, 2, 30, 4}, {m_note}),
             styled("rule", new QFrame),
             new PlaybackControls(player)});
    setFocusProxy(m_list);

    connect(&player, &Player::loaded, this, &AccessesPage::invalidate);
    connect(&player, &Player::frameChanged, this, &AccessesPage::follow);
    connect(m_list, &AccessList::positionPicked, this, &AccessesPage::goTo);
    connect(m_list, &AccessList::stepped, this, &AccessesPage::stepByRow);
    connect(m_list, &AccessList::scrolledBy, this, &AccessesPage::scrollBy);
    connect(m_list, &AccessList::scrolledTo, this, [this, &player](std::int64_t position) {
        player.setPlaying(false);
        fetch({position}, 0);
    });
    connect(m_list, &AccessList::capacityChanged, this, [this] { fetch(m_anchor, m_shift); });
}

QLayout* AccessesPage::makeChoices()
{
    m_levels = newFittingBox("level", tr("Cache level"));
    m_bases = newFittingBox("base", tr("Base of the addresses"));
    m_bases->addItems({tr("hexadecimal"), tr("decimal")});
    m_onlyMisses = new QCheckBox(tr("Only misses"));
    connect(m_levels, &QComboBox::activated, this, [this](int level) {
        m_wantedLevel = level;
        countTotals();
        restart();
    });
    connect(m_bases, &QComboBox::activated, this, &AccessesPage::restart);
    connect(m_onlyMisses, &QCheckBox::toggled, this, &AccessesPage::restart);
    return rowIn(nullptr, 10, {30, 0, 30, 4}, {m_levels, m_bases, m_onlyMisses, nullptr});
}

std::vector<std::string> AccessesPage::topics()
{
    return {"L1", "L2", "L3", "L4"};
}

void AccessesPage::showTopic(const QString& name)
{
    const std::vector<std::string> names = topics();
    m_wantedLevel = static_cast<int>(std::ranges::find(names, name.toStdString()) - names.begin());
    m_study = nullptr;
    invalidate();
}

RowFilter AccessesPage::filter() const
{
    return {m_levels->currentIndex(), m_onlyMisses->isChecked()};
}

bool AccessesPage::isDecimal() const
{
    return m_bases->currentIndex() == 1;
}

void AccessesPage::refresh()
{
    const std::shared_ptr<const Study>& study = document().player().study();
    if (!study || study == m_study || !study->has(Feature::Caches))
        return;
    m_study = study;
    m_table = nullptr;
    m_isPrepared = false;
    for (Worker* own : {&worker(), m_stepWorker, m_checkpointWorker})
        own->cancel();
    m_levels->clear();
    for (const CacheLevel& level : study->machine.as<Cpu>()->levels)
        m_levels->addItem(tr("%1 cache").arg(QString::fromStdString(level.name)));
    m_levels->setCurrentIndex(std::min(m_wantedLevel, m_levels->count() - 1));
    m_rowWorker->run(
        [study](const Progress& progress) { return AccessTable::of(study->input(), progress); },
        [this](Result<std::shared_ptr<AccessTable>> table) {
            if (!table)
                return showProblem(table.error());
            m_table = std::move(*table);
            countTotals();
            restart();
        });
}

void AccessesPage::showProblem(const Diagnostic& problem)
{
    m_isFetching = false;
    m_list->setRows({}, {});
    m_note->setMessage({});
    worker().cancel();
    m_summary->setTotals(
        {.headline = msg("There is no table of accesses"), .counts = wordsOf(problem)});
}

void AccessesPage::countTotals()
{
    if (!m_table)
        return;
    worker().stream([this, study = m_study, level = filter().level](
                        const Progress& progress, const Worker::Deliver& deliver) {
        for (const Effort effort : {Effort::BestKnown, Effort::Exact}) {
            const Result<AccessTotals> totals =
                CpuModel(study->input())
                    .counts({effort}, progress)
                    .map([&](const CacheCounts& counts) {
                        return accessTotals(*study->machine.as<Cpu>(), counts, level);
                    });
            // An estimate stays if the run is too long to count.
            if (totals || effort == Effort::BestKnown)
                deliver([this, totals] {
                    m_summary->setTotals(totals
                                             ? *totals
                                             : AccessTotals{.headline = msg("There are no totals"),
                                                            .counts = wordsOf(totals.error())});
                });
            if (!totals || totals->source == Source::Simulated)
                return;
        }
    });
}

void AccessesPage::restart()
{
    m_isRestarted = true;
    fetch({document().player().position()}, -m_list->capacity() / 4);
}

void AccessesPage::fetch(RowPlace anchor, std::int64_t shift)
{
    if (!m_table)
        return;
    m_anchor = anchor;
    m_shift = shift;
    m_isFetching = true;
    m_isBehind = false;
    m_rowWorker->run(
        [=, table = m_table, wanted = filter(),
         count = m_list->capacity()](const Progress& progress) {
            return table->window(wanted, anchor, shift, count, progress);
        },
        [this](Result<RowWindow> window) {
            if (window)
                showRows(std::move(*window));
            else
                showProblem(window.error());
        });
}

void AccessesPage::showRows(RowWindow window)
{
    m_isFetching = false;
    if (std::exchange(m_isRestarted, false))
        m_list->setTable(*m_table, Hues(m_study->nest()), isDecimal());
    const bool isEstimated = !window.rows.empty() && window.rows.back().start != 0;
    m_list->setRows(std::move(window), m_onlyMisses->isChecked()
                                           ? msg("No access near here misses in this cache.")
                                           : msg("No access near here reaches this cache."));
    m_note->setMessage(noteOnRows());
    markCurrent();
    if (isEstimated && !std::exchange(m_isPrepared, true))
        m_checkpointWorker->run(
            [table = m_table](const Progress& progress) { return table->prepare(progress); },
            [this](const Result<void>&) { fetch(m_anchor, m_shift); });
    if (m_isBehind)
        follow();
}

Message AccessesPage::noteOnRows() const
{
    const RowWindow& window = m_list->shown();
    Message note;
    const auto append = [&](const Message& more) {
        note = note.empty() ? more : msg("%1 %2", note, more);
    };
    if (!window.rows.empty() && window.rows.back().start != 0)
        append(msg("**Estimated**: these rows start from empty caches at access %1, so a miss here "
                   "may be a hit in the whole run.",
                   withCommas(window.rows.back().start + 1)));
    if (window.isCutShort)
        append(msg("The search for more rows stopped at access %1.",
                   withCommas(window.positions.high + 1)));
    if (m_table && m_table->length() > kMostExported)
        append(msg("A CSV export covers %1 accesses from the top row.", withCommas(kMostExported)));
    return note;
}

void AccessesPage::scrollBy(std::int64_t rows)
{
    document().player().setPlaying(false);
    if (m_isFetching || m_list->shown().rows.empty())
        fetch(m_anchor, m_shift + rows);
    else
        fetch(m_list->shown().rows.front().place, rows);
}

void AccessesPage::follow()
{
    const Player& player = document().player();
    if (!m_table || !isVisible() || player.study() != m_study)
        return;
    markCurrent();
    // A fast animation would otherwise overtake every request before it is answered.
    m_isBehind = m_isFetching;
    const Range shown = m_list->shown().positions;
    if (!m_isFetching && (player.position() < shown.low || player.position() > shown.high))
        fetch({player.position()}, -m_list->capacity() / 4);
}

void AccessesPage::markCurrent()
{
    if (m_isRestarted)
        return;
    m_list->setCurrent(document().player().position());
    const AccessRow* row = m_list->currentRow();
    if (!row && !m_list->shown().rows.empty())
        row = &m_list->shown().rows.front();
    m_summary->setAddress(m_table->cpu().levels[filter().level], row, isDecimal());
}

void AccessesPage::goTo(std::int64_t position)
{
    document().player().setPlaying(false);
    document().player().seek(position);
}

void AccessesPage::stepByRow(bool forwards)
{
    if (!m_table)
        return;
    const std::int64_t from = document().player().position();
    m_stepWorker->run(
        [=, table = m_table, wanted = filter()](const Progress& progress) {
            return table->window(wanted, {from + (forwards ? 1 : 0)}, forwards ? 0 : -1, 1,
                                 progress);
        },
        [=, this](const Result<RowWindow>& window) {
            if (window && !window->rows.empty() &&
                (window->rows.front().place.position > from) == forwards)
                goTo(window->rows.front().place.position);
        });
}

void AccessesPage::showEvent(QShowEvent* event)
{
    Page::showEvent(event);
    follow();
}

void AccessesPage::keyPressEvent(QKeyEvent* event)
{
    if (!obeyPlaybackKey(document().player(), *event))
        Page::keyPressEvent(event);
}

Moments AccessesPage::moments() const
{
    const Player& player = document().player();
    return {player.length(), player.position()};
}

void AccessesPage::showMoment(std::int64_t moment, double /*phase*/)
{
    goTo(moment);
    waitUntilSettled(document().player());
    waitUntilSettled(*this);
}

void AccessesPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal margin = sideMargin(area.width());
    const qreal top = area.top() + m_summary->heightForWidth(qRound(area.width()));
    m_summary->draw(painter, QRectF(area.topLeft(), QPointF(area.right(), top)), theme);
    const std::vector<AccessRow>& rows = m_list->shown().rows;
    const bool isEstimated = !rows.empty() && rows.back().start != 0;
    const Message subject = m_onlyMisses->isChecked()
                                ? msg("%1 · only the misses", m_levels->currentText().toStdString())
                                : verbatim(m_levels->currentText().toStdString());
    drawMessage(painter, {area.left() + margin, top, area.width() - 2 * margin, 22},
                msg("%1 · %2", subject, sourceLabel(sourceOfCount(!isEstimated)).toStdString()),
                {kSmallPx, QFont::DemiBold}, theme, {});
    m_list->draw(painter, QRectF(QPointF(area.left(), top + 22), area.bottomRight()), theme);
}

std::optional<Result<std::string>> AccessesPage::tableCsv() const
{
    if (!m_table)
        return std::nullopt;
    const std::int64_t first =
        m_table->length() > kMostExported ? m_list->shown().positions.low : 0;
    std::string csv = accessCsvHeader();
    const auto append = [&](const AccessRow& row) {
        csv += accessCsvLine(row);
        return true;
    };
    return m_table->visitRows(filter(), {first, first + kMostExported - 1}, false, append).map([&] {
        return std::move(csv);
    });
}

} // namespace tilescope::inline pages::inline accesses
