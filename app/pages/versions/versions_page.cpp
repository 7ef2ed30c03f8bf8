#include "app/pages/versions/versions_page.h"

#include "app/document/runs.h"
#include "app/document/versions.h"
#include "app/pages/versions/version_table.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/message_label.h"
#include "app/widgets/name_field.h"
#include "app/widgets/parts.h"
#include "app/widgets/steady_scroller.h"
#include "app/widgets/style_sheet.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace tilescope::inline pages::inline versions {
namespace {

constexpr int kVersionsMargin = 28;
constexpr int kVersionsGap = 18;
constexpr int kLeastChartsPx = 200;

/// The score in which the versions differ by the largest factor, among the misses; else the first.
std::string usualScoreOf(const VersionRows& rows)
{
    const auto factorOf = [&](const Metric& column) {
        std::vector<double> values;
        for (const VersionRow& row : rows)
            if (const Metric* own = findMetric(row.scores, column.name))
                values.push_back(std::max(own->value, 1.0));
        return column.unit == Metric::Unit::Misses
                   ? std::ranges::max(values) / std::ranges::min(values)
                   : 0;
    };
    const Metrics scores = scoresAmong(rows);
    return scores.empty() ? "" : std::ranges::max_element(scores, {}, factorOf)->name;
}

bool hasEstimatedCounts(const VersionRows& rows)
{
    return std::ranges::any_of(rows, [](const VersionRow& row) {
        return !row.scores.empty() && row.scores.front().source == Source::Estimated;
    });
}

bool canRun(const VersionRow& row)
{
    return row.study && row.study->has(Feature::RealRuns) && !row.study->trace &&
           (row.isKept() || row.isCurrent);
}

} // namespace

VersionsPage::VersionsPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_table(new VersionTable),
      m_scroll(scrollerOf(m_table)),
      m_notice(new MessageLabel(kNoteStyle)),
      m_bar(new ProgressBar(tr("Progress of the count"))),
      m_counts(new Chart),
      m_times(new Chart)
{
    m_notice->setObjectName("notice");
    m_table->setMinimumWidth(VersionTable::kLeastWidth);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    m_scroll->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    stackIn(this, 8, {kVersionsMargin, 14, kVersionsMargin, 12},
            {makeKeepRow(), m_notice, m_scroll, makeActionRow(), {makeCharts(), 1}});

    connect(m_table, &VersionTable::selectionChanged, this, [this](const QRect& wanted) {
        for (const int y : {wanted.bottom(), wanted.top()})
            m_scroll->ensureVisible(m_scroll->horizontalScrollBar()->value(), y, 0, 0);
        followSelection();
    });
    connect(m_table, &VersionTable::openWanted, m_open, &QAction::trigger);
    connect(m_table, &VersionTable::renameWanted, m_rename, &QAction::trigger);
    connect(m_table, &VersionTable::deleteWanted, m_delete, &QAction::trigger);
    connect(m_table, &VersionTable::menuWanted, this, [this](const QPoint& at) {
        popUpMenu(*this, at, [this](QMenu& menu) {
            menu.addActions({m_open, m_rename, m_pin, m_raise, m_delete});
        });
    });
    connect(&document.versions(), &Versions::changed, this, [this] {
        tell({});
        invalidate();
    });
    connect(&document.runs(), &Runs::changed, this, &VersionsPage::followRuns);
    connect(&worker(), &Worker::progressed, this, [this](double share) {
        m_bar->setShare(share);
        m_bar->setVisible(worker().isBusy());
    });
    connect(&worker(), &Worker::busyChanged, m_bar, &QWidget::hide);
    present({});
    tell({});
}

QLayout* VersionsPage::makeKeepRow()
{
    m_name = new QLineEdit;
    m_name->setAccessibleName(tr("Name of the version"));
    m_name->setMaxLength(200);
    m_name->setMaximumWidth(220);
    m_name->setMinimumWidth(90);
    m_keepButton = styled("primary", new QPushButton(tr("Keep this version")));
    m_keepButton->setToolTip(
        tr("Keeps the program, schedule, sizes and machine that are in the editor, with their "
           "measured times. They are saved with the experiment."));
    m_runButton = new QPushButton(tr("Run all"));
    m_runButton->setToolTip(tr("Runs each kept version and the current one, at its real size"));
    m_isCommon = new QCheckBox(tr("Count all at the current sizes and machine"));
    m_isCommon->setToolTip(tr("The versions themselves, and their measured times, do not change"));
    m_isCommon->setStyleSheet("font-size: 13px");

    connect(m_name, &QLineEdit::returnPressed, m_keepButton, &QPushButton::click);
    connect(m_keepButton, &QPushButton::clicked, this, &VersionsPage::keepCurrent);
    connect(m_runButton, &QPushButton::clicked, this, &VersionsPage::runAll);
    connect(m_isCommon, &QCheckBox::toggled, this, &VersionsPage::invalidate);
    return rowIn(nullptr, 8, {}, {{m_name, 2}, m_keepButton, m_runButton, nullptr, m_isCommon});
}

QAction* VersionsPage::addRowAction(const QString& text, const QString& tip,
                                    void (VersionsPage::*act)())
{
    auto* action = new QAction(text, this);
    action->setToolTip(tip);
    connect(action, &QAction::triggered, this, [this, action, act] {
        if (action->isEnabled())
            (this->*act)();
    });
    return action;
}

QLayout* VersionsPage::makeActionRow()
{
    m_open =
        addRowAction(tr("Open"), tr("Puts it in the editor (Enter)"), &VersionsPage::openSelected);
    m_rename = addRowAction(tr("Rename"), tr("A version that has a name is kept (F2)"),
                            &VersionsPage::renameSelected);
    m_pin =
        addRowAction(tr("Pin to compare"),
                     tr("Races it beside the editor's version, and checks each edit against it"),
                     &VersionsPage::pinSelected);
    m_raise = addRowAction(tr("Move to top"), tr("The charts compare the others with the first"),
                           &VersionsPage::raiseSelected);
    m_delete = addRowAction(tr("Delete"), tr("Removes it from the table (Delete)"),
                            &VersionsPage::deleteSelected);
    QHBoxLayout* row = rowIn(nullptr, 6, {0, 0, 0, 6}, {});
    for (QAction* action : {m_open, m_rename, m_pin, m_raise, m_delete}) {
        auto* button = styled("small", new QPushButton);
        const auto follow = [button, action] {
            button->setText(action->text());
            button->setToolTip(action->toolTip());
            button->setEnabled(action->isEnabled());
        };
        follow();
        connect(action, &QAction::changed, button, follow);
        connect(button, &QPushButton::clicked, this, [this, action] {
            m_table->setFocus();
            action->trigger();
        });
        row->addWidget(button);
    }
    m_exactButton = styled("small", new QPushButton(tr("Count exactly")));
    connect(m_exactButton, &QPushButton::clicked, this, [this] { count(Effort::Exact); });
    m_score = newFittingBox("score", tr("Score of the chart"));
    m_score->setStyleSheet("font-size: 13px; padding-top: 5px; padding-bottom: 5px");
    connect(m_score, &QComboBox::activated, this, [this] {
        m_chosenScore = m_score->currentData().toString().toStdString();
        present(m_table->rows());
    });
    m_bar->setFixedWidth(80);
    m_bar->hide();
    row->insertStretch(0, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_bar, m_exactButton, m_score})
        row->insertWidget(0, widget);
    return row;
}

QLayout* VersionsPage::makeCharts()
{
    for (Chart* chart : {m_counts, m_times})
        chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return rowIn(nullptr, 2 * kVersionsMargin, {}, {{m_counts, 1}, {m_times, 1}});
}

void VersionsPage::refresh()
{
    const Versions& versions = document().versions();
    m_name->setPlaceholderText(QString::fromStdString(
        versions.current() != nullptr ? versions.current()->name : versions.nextName()));
    count(Effort::BestKnown);
}

void VersionsPage::count(Effort effort)
{
    const VersionCounting counting{.scale = document().scale(),
                                   .effort = effort,
                                   .common = m_isCommon->isChecked() ? document().study() : nullptr,
                                   .options = {.schedule = {.findsRepairs = false},
                                               .assumedSize = Document::kAssumedSize,
                                               .results = document().results()}};
    worker().run(
        [counting, earlier = m_table->rows(),
         rows = listVersions(document().versions().known(), document().experiment())](
            const Progress& progress) { return countVersions(rows, counting, earlier, progress); },
        [this](Result<VersionRows> rows) {
            if (rows)
                present(std::move(*rows));
        });
}

void VersionsPage::present(VersionRows rows)
{
    const Metrics scores = scoresAmong(rows);
    const std::string score =
        findMetric(scores, m_chosenScore) != nullptr ? m_chosenScore : usualScoreOf(rows);
    m_score->clear();
    for (const Metric& own : scores)
        m_score->addItem(translated(own.label), QString::fromStdString(own.name));
    m_score->setCurrentIndex(m_score->findData(QString::fromStdString(score)));
    m_score->setEnabled(!scores.empty());
    m_exactButton->setVisible(hasEstimatedCounts(rows));
    m_counts->setFigure(rows.empty() ? Figure{.title = msg("Counting…")}
                                     : versionCountsFigure(rows, score));
    m_times->setFigure(versionTimesFigure(rows));
    m_times->setVisible(!document().experiment().trace);
    m_table->setRows(std::move(rows), score);
    fitTable();
    followRuns();
}

void VersionsPage::followSelection()
{
    const VersionRow* row = m_table->selected();
    const bool isKept = row != nullptr && row->isKept();
    m_open->setEnabled(row != nullptr && !row->isCurrent);
    m_rename->setEnabled(row != nullptr);
    m_rename->setText(row == nullptr || isKept ? tr("Rename") : tr("Keep as…"));
    m_pin->setEnabled(row != nullptr && row->study);
    m_raise->setEnabled(isKept && row != &m_table->rows().front());
    m_delete->setEnabled(isKept || m_open->isEnabled());
}

void VersionsPage::followRuns()
{
    const bool isRunning = document().runs().isRunning();
    m_runButton->setText(isRunning ? tr("Stop") : tr("Run all"));
    m_runButton->setEnabled(isRunning || std::ranges::any_of(m_table->rows(), canRun));
}

/// The table takes what it needs, and scrolls once the charts would be too low to read.
void VersionsPage::fitTable()
{
    constexpr int kControlsPx = 140;
    const bool isNarrow = width() - 2 * kVersionsMargin < VersionTable::kLeastWidth;
    const int room = height() - kControlsPx;
    m_scroll->setFixedHeight(
        std::min(m_table->naturalHeight() + (isNarrow ? kScrollBarPx : 0),
                 std::max(room - std::max(kLeastChartsPx, room * 9 / 20), 90)));
}

void VersionsPage::resizeEvent(QResizeEvent* /*event*/)
{
    fitTable();
}

/// With nothing else to say, it explains the page until a version is kept.
void VersionsPage::tell(const Result<void>& done, const Message& success)
{
    const Message invitation =
        msg("Keep this version, then edit the program or the schedule. The "
            "two stand side by side here, and are saved with the experiment.");
    m_notice->setTextStyle(done ? kNoteStyle : TextStyle{kSmallPx, QFont::Normal, &Theme::refusal});
    m_notice->setMessage(!done                                  ? wordsOf(done.error())
                         : !success.empty()                     ? success
                         : document().versions().kept().empty() ? invitation
                                                                : Message());
}

void VersionsPage::keepCurrent()
{
    const Result<void> kept =
        document().versions().keep(document().experiment(), m_name->text().toStdString());
    if (kept)
        m_name->clear();
    tell(kept);
}

void VersionsPage::runAll()
{
    if (document().runs().isRunning())
        return document().runs().cancel();
    std::vector<Version> versions;
    for (const VersionRow& row : m_table->rows())
        if (canRun(row))
            versions.push_back(row.version);
    document().runs().startEach(std::move(versions));
}

void VersionsPage::openSelected()
{
    Versions& versions = document().versions();
    const std::size_t before = versions.kept().size();
    versions.open(m_table->selected()->version);
    if (versions.kept().size() > before)
        tell({}, msg("What the editor held is kept as %1.", versions.kept().back().name));
}

void VersionsPage::renameSelected()
{
    const Version version = m_table->selected()->version;
    const auto accept = [this, version](const QString& typed) {
        Versions& versions = document().versions();
        tell(version.name.empty() ? versions.keep(version.experiment, typed.toStdString())
                                  : versions.rename(version.name, typed.toStdString()));
    };
    auto* field = new NameField(*m_table, m_table->nameRect(), QString::fromStdString(version.name),
                                tr("New name of the version"), accept);
    field->setPlaceholderText(tr("Type a name"));
}

void VersionsPage::pinSelected()
{
    const VersionRow& row = *m_table->selected();
    Study study = *row.study;
    study.experiment.title = translated(row.name).toStdString();
    document().setPinned(std::make_shared<const Study>(std::move(study)));
}

void VersionsPage::raiseSelected()
{
    document().versions().moveToFront(m_table->selected()->version.name);
}

void VersionsPage::deleteSelected()
{
    const Version version = m_table->selected()->version;
    // The table may be a moment behind the document.
    if (std::ranges::count(document().versions().known(), version) == 0)
        return;
    document().versions().remove(version);
    if (!version.name.empty())
        tell({}, msg("%1 is deleted. Undo (Ctrl+Z) brings it back.", version.name));
}

std::optional<Result<std::string>> VersionsPage::tableCsv() const
{
    return csvOf(m_table->rows());
}

int VersionsPage::heightToDraw(qreal width) const
{
    const int chartWidth = qRound(width - 4 * kVersionsMargin) / 2;
    int charts = kLeastChartsPx;
    for (const Chart* chart : {m_counts, m_times})
        charts = std::max(charts, naturalHeightOf(chart->figure(), {}, chartWidth));
    return m_table->naturalHeight() + 3 * kVersionsGap + charts;
}

void VersionsPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    constexpr qreal kRoomyWidth = 960;
    constexpr qreal kMostTableShare = 0.6;
    QRectF room = area - QMarginsF(kVersionsMargin, kVersionsGap, kVersionsMargin, kVersionsGap);
    const qreal scale = std::min({1.0, room.width() / kRoomyWidth,
                                  room.height() * kMostTableShare / m_table->naturalHeight()});
    painter.save();
    painter.translate(room.topLeft());
    painter.scale(scale, scale);
    m_table->draw(painter, QRectF(0, 0, room.width() / scale, m_table->naturalHeight()), theme);
    painter.restore();
    room.setTop(room.top() + m_table->naturalHeight() * scale + kVersionsGap);
    if (m_times->isHidden())
        return drawFigure(painter, room, m_counts->figure(), {}, theme);
    room.setWidth(room.width() / 2 - kVersionsMargin);
    drawFigure(painter, room, m_counts->figure(), {}, theme);
    drawFigure(painter, room.translated(room.width() + 2 * kVersionsMargin, 0), m_times->figure(),
               {}, theme);
}

} // namespace tilescope::inline pages::inline versions
