#include "app/editor/step_card.h"

#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"

#include <QHelpEvent>
#include <QMenu>
#include <QScreen>
#include <QTextBlock>
#include <QTextEdit>

namespace tilescope::inline editor {
namespace {

constexpr int kListingPaddingPx = 6;
constexpr int kListingGutterPx = 22;

QStringList listingLines(const std::string& code)
{
    return QString::fromStdString(code).split('\n', Qt::SkipEmptyParts);
}

/// A line that wraps goes on under its own indent.
int listingIndentPx(const QString& line)
{
    const qsizetype spaces = line.indexOf(line.trimmed());
    return kListingGutterPx + qRound(textWidth(line.left(spaces), codeFont(kSmallPx)));
}

/// At the owner's right, or at its left if there is more room. It stays on the screen.
void placeBeside(QWidget& card, const QWidget& owner)
{
    constexpr int kGapPx = 4;
    constexpr int kUsualWidthPx = 480;
    constexpr int kMostWidthPx = 760;
    const QRect beside(owner.mapToGlobal(QPoint()), owner.size());
    const QRect screen = owner.screen()->availableGeometry();
    const int right = screen.right() - beside.right() - kGapPx;
    const int left = beside.left() - screen.left() - kGapPx;
    const bool isAtRight = right >= std::min(left, kUsualWidthPx);
    const int room = std::min(kMostWidthPx, isAtRight ? right : left);
    int width = kUsualWidthPx;
    for (const StepListing* listing : card.findChildren<StepListing*>())
        width = std::max(width, listing->sizeHint().width() + 34);
    card.layout()->invalidate();
    if (width > room || heightOf(card, width) > screen.height())
        width = room;
    const int height = std::min(heightOf(card, width), screen.height());
    card.setFixedSize(width, height);
    card.move(isAtRight ? beside.right() + kGapPx : beside.left() - kGapPx - width,
              std::clamp(beside.top(), screen.top(), screen.bottom() + 1 - height));
}

/// Shows the guide in a small window beside `owner`, or hides that window if the guide is null.
void showStepTip(QWidget& owner, const StepGuide* guide)
{
    auto* card = owner.findChild<StepCard*>(QString(), Qt::FindDirectChildrenOnly);
    if (card == nullptr && guide != nullptr) {
        card = styled("tip", new StepCard(14, &owner));
        card->setWindowFlags(Qt::ToolTip | Qt::WindowTransparentForInput);
        QObject::connect(card, &StepCard::filled, card,
                         [card, &owner] { placeBeside(*card, owner); });
    }
    if (guide != nullptr) {
        card->setGuide(*guide);
        placeBeside(*card, owner);
    }
    if (card != nullptr)
        card->setVisible(guide != nullptr);
}

class StepTips : public QObject {
public:
    explicit StepTips(QTextEdit& schedule) : QObject(&schedule), m_schedule(schedule)
    {
        schedule.installEventFilter(this);
        schedule.viewport()->installEventFilter(this);
        schedule.viewport()->setMouseTracking(true);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const QEvent::Type type = event->type();
        if (type == QEvent::ToolTip && watched != &m_schedule) {
            show(guideAt(static_cast<QHelpEvent*>(event)->pos()));
            return m_shown != nullptr;
        }
        if (m_shown == nullptr)
            return false;
        if (type == QEvent::Leave || type == QEvent::Hide || type == QEvent::KeyPress ||
            type == QEvent::MouseButtonPress || type == QEvent::WindowDeactivate ||
            (type == QEvent::MouseMove &&
             guideAt(static_cast<QMouseEvent*>(event)->pos()) != m_shown))
            show(nullptr);
        return false;
    }

private:
    void show(const StepGuide* guide) { showStepTip(m_schedule, m_shown = guide); }

    /// Null unless the point is on a step's keyword.
    [[nodiscard]] const StepGuide* guideAt(const QPoint& point) const
    {
        QTextCursor word = m_schedule.cursorForPosition(point);
        const QRect caret = m_schedule.cursorRect(word).adjusted(-6, -2, 6, 2);
        const StepGuide* guide =
            stepGuideAt(word.block().text().toStdString(), word.positionInBlock() + 1);
        word.select(QTextCursor::WordUnderCursor);
        return caret.contains(point) && guide == stepGuideAt(word.selectedText().toStdString())
                   ? guide
                   : nullptr;
    }

    QTextEdit& m_schedule;
    const StepGuide* m_shown = nullptr;
};

} // namespace

StepListing::StepListing(const QString& name)
{
    setAccessibleName(name);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void StepListing::setLines(std::vector<DiffLine> lines, const Hues& hues)
{
    m_lines = std::move(lines);
    m_hues = hues;
    QStringList texts;
    for (const DiffLine& line : m_lines)
        texts << line.text;
    setAccessibleDescription(texts.join('\n'));
    setHidden(m_lines.empty());
    updateGeometry();
    update();
}

RichText StepListing::textOf(const QString& line, int width) const
{
    return {msg("%1", code(line.trimmed().toStdString())),
            {kSmallPx},
            currentTheme(),
            m_hues,
            static_cast<qreal>(width - listingIndentPx(line) - kListingPaddingPx)};
}

int StepListing::heightForWidth(int width) const
{
    qreal height = 2 * kListingPaddingPx;
    for (const DiffLine& line : m_lines)
        height += textOf(line.text, width).size().height();
    return qCeil(height);
}

QSize StepListing::sizeHint() const
{
    qreal widest = 0;
    for (const DiffLine& line : m_lines)
        widest = std::max(widest, textWidth(line.text, codeFont(kSmallPx, QFont::Bold)));
    const int width = qCeil(widest) + kListingGutterPx + 2 * kListingPaddingPx;
    return {width, heightForWidth(width)};
}

void StepListing::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    fillRounded(painter, rect(), 6, theme.pane);
    qreal top = kListingPaddingPx;
    for (const DiffLine& line : m_lines) {
        const RichText text = textOf(line.text, width());
        const QRectF band(0, top, width(), text.size().height());
        if (line.change != DiffLine::Change::None) {
            const bool isAdded = line.change == DiffLine::Change::Added;
            painter.fillRect(band, isAdded ? QBrush(theme.untouched)
                                           : QBrush(theme.rule, Qt::BDiagPattern));
            drawLabel(painter, {0, top, kListingGutterPx, band.height() / text.lineCount()},
                      isAdded ? "+" : "−", codeFont(kSmallPx, QFont::Bold), theme.ink,
                      Qt::AlignHCenter);
        }
        text.draw(painter, QPointF(listingIndentPx(line.text), top));
        top = band.bottom();
    }
}

StepCard::StepCard(int pixels, QWidget* parent)
    : QFrame(parent),
      m_summary(new MessageLabel({pixels, QFont::DemiBold})),
      m_description(new MessageLabel({pixels})),
      m_beforeCaption(new MessageLabel(kNoteStyle)),
      m_before(new StepListing(tr("The example before the step"))),
      m_afterCaption(new MessageLabel(kNoteStyle)),
      m_after(new StepListing(tr("The example after the step"))),
      m_remark(newLabel(pragmaRemark(), kNoteStyle)),
      m_worker(new Worker(this))
{
    styled("card", this);
    stackIn(
        this, 5, {14, 10, 14, 12},
        {m_summary, m_description, m_beforeCaption, m_before, m_afterCaption, m_after, m_remark});
}

void StepCard::setGuide(const StepGuide& guide, bool showsExample)
{
    if (m_guide == &guide && m_showsExample == showsExample)
        return;
    m_guide = &guide;
    m_showsExample = showsExample;
    m_summary->setMessage(msg("%1: %2", code(guide.keyword), guide.summary));
    m_description->setMessage(guide.description);
    m_worker->cancel();
    showExample(guide.example, {});
    if (!showsExample)
        return;
    m_worker->run([&guide](const Progress&) { return illustrate(guide.example); },
                  [this, &guide](const Result<StepIllustration>& shown) {
                      showExample(guide.example, shown.value_or(StepIllustration()));
                  });
}

void StepCard::showExample(const StepExample& example, const StepIllustration& shown)
{
    const Hues hues(shown.nest);
    const QStringList before = listingLines(shown.before);
    const QStringList after = listingLines(shown.after);
    std::vector<DiffLine> changes = diffOf(before, after);
    // Two long listings would not fit a small screen, so one then stands for both.
    constexpr qsizetype kMostLines = 22;
    const bool isMerged = before.size() + after.size() > kMostLines;
    if (!isMerged)
        std::erase_if(
            changes, [](const DiffLine& line) { return line.change == DiffLine::Change::Removed; });
    m_beforeCaption->setMessage(beforeCaption(example));
    m_before->setLines(isMerged ? std::vector<DiffLine>() : diffOf(before, before), hues);
    m_afterCaption->setMessage(
        isMerged ? msg("%1 removes the lines with −, and adds those with +.", code(example.step))
                 : afterCaption(example));
    m_after->setLines(std::move(changes), hues);
    for (MessageLabel* caption : {m_beforeCaption, m_afterCaption})
        caption->setHidden(shown.after.empty());
    m_remark->setHidden(!hasWord(shown.after, "pragma"));
    emit filled();
}

void explainSteps(QMenu& menu)
{
    QObject::connect(&menu, &QMenu::hovered, &menu, [&menu](QAction* action) {
        // A menu also reports the items of its submenus, which have cards of their own.
        const bool isOwn = menu.actions().contains(action) && action->menu() == nullptr;
        showStepTip(menu, isOwn ? stepGuideAt(action->text().toStdString()) : nullptr);
    });
    QObject::connect(&menu, &QMenu::aboutToHide, &menu, [&menu] { showStepTip(menu, nullptr); });
}

void explainSteps(QTextEdit& schedule)
{
    new StepTips(schedule);
}

} // namespace tilescope::inline editor
