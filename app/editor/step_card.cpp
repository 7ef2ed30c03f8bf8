#include "app/editor/step_card.h"

#include "app/editor/line_diff.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QMenu>
#include <QScreen>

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

/// At the menu's right, or at its left if there is more room. It stays on the screen.
void placeBeside(QWidget& card, const QMenu& menu)
{
    constexpr int kGapPx = 4;
    constexpr int kUsualWidthPx = 480;
    constexpr int kMostWidthPx = 760;
    const QRect screen = menu.screen()->availableGeometry();
    const int right = screen.right() - menu.geometry().right() - kGapPx;
    const int left = menu.geometry().left() - screen.left() - kGapPx;
    const bool isAtRight = right >= std::min(left, kUsualWidthPx);
    int wanted = kUsualWidthPx;
    for (const StepListing* listing : card.findChildren<StepListing*>())
        wanted = std::max(wanted, listing->sizeHint().width() + 34);
    const int width = std::min({wanted, kMostWidthPx, isAtRight ? right : left});
    card.layout()->invalidate();
    const int height = std::min(heightOf(card, width), screen.height());
    card.setFixedSize(width, height);
    card.move(isAtRight ? menu.geometry().right() + kGapPx
                        : menu.geometry().left() - kGapPx - width,
              std::min(menu.geometry().top(), screen.bottom() + 1 - height));
}

} // namespace

StepListing::StepListing(const QString& name)
{
    setAccessibleName(name);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void StepListing::setCode(const std::string& code, const std::string& earlier, const Hues& hues)
{
    m_lines = listingLines(code);
    m_hues = hues;
    m_isNew.clear();
    for (const DiffLine& line : diffOf(listingLines(earlier), m_lines))
        if (line.change != DiffLine::Change::Removed)
            m_isNew.push_back(line.change == DiffLine::Change::Added);
    setAccessibleDescription(QString::fromStdString(code));
    setHidden(m_lines.isEmpty());
    updateGeometry();
    update();
}

RichText StepListing::textOf(const QString& line, int width) const
{
    return {msg("%1", base::code(line.trimmed().toStdString())),
            {kSmallPx},
            currentTheme(),
            m_hues,
            static_cast<qreal>(width - listingIndentPx(line) - kListingPaddingPx)};
}

int StepListing::heightForWidth(int width) const
{
    qreal height = 2 * kListingPaddingPx;
    for (const QString& line : m_lines)
        height += textOf(line, width).size().height();
    return qCeil(height);
}

QSize StepListing::sizeHint() const
{
    qreal widest = 0;
    for (const QString& line : m_lines)
        widest = std::max(widest, textWidth(line, codeFont(kSmallPx, QFont::Bold)));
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
    for (qsizetype at = 0; at < m_lines.size(); ++at) {
        const RichText text = textOf(m_lines[at], width());
        if (m_isNew[at]) {
            painter.fillRect(QRectF(0, top, width(), text.size().height()), theme.untouched);
            drawLabel(painter, {0, top, kListingGutterPx, text.size().height() / text.lineCount()},
                      "+", codeFont(kSmallPx, QFont::Bold), theme.ink, Qt::AlignHCenter);
        }
        text.draw(painter, QPointF(listingIndentPx(m_lines[at]), top));
        top += text.size().height();
    }
}

StepCard::StepCard(QWidget* parent)
    : QFrame(parent),
      m_summary(new MessageLabel({14, QFont::DemiBold})),
      m_description(new MessageLabel({14})),
      m_beforeCaption(new MessageLabel(kNoteStyle)),
      m_before(new StepListing(tr("The example before the step"))),
      m_afterCaption(new MessageLabel(kNoteStyle)),
      m_after(new StepListing(tr("The example after the step"))),
      m_worker(new Worker(this))
{
    styled("card", this);
    stackIn(this, 5, {14, 10, 14, 12},
            {m_summary, m_description, m_beforeCaption, m_before, m_afterCaption, m_after});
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
    m_beforeCaption->setMessage(beforeCaption(example));
    m_before->setCode(shown.before, shown.before, hues);
    m_afterCaption->setMessage(afterCaption(example));
    m_after->setCode(shown.after, shown.before, hues);
    for (MessageLabel* caption : {m_beforeCaption, m_afterCaption})
        caption->setHidden(shown.after.empty());
    emit filled();
}

void explainSteps(QMenu& menu)
{
    const auto explain = [&menu](const QAction* action) {
        const StepGuide* guide =
            action->menu() != nullptr ? nullptr : stepGuideAt(action->text().toStdString());
        auto* card = menu.findChild<StepCard*>(QString(), Qt::FindDirectChildrenOnly);
        if (card == nullptr && guide != nullptr) {
            card = styled("tip", new StepCard(&menu));
            card->setWindowFlags(Qt::ToolTip | Qt::WindowTransparentForInput);
            QObject::connect(card, &StepCard::filled, card,
                             [card, &menu] { placeBeside(*card, menu); });
            QObject::connect(&menu, &QMenu::aboutToHide, card, &QWidget::hide);
        }
        if (guide != nullptr) {
            card->setGuide(*guide);
            placeBeside(*card, menu);
        }
        if (card != nullptr)
            card->setVisible(guide != nullptr);
    };
    QObject::connect(&menu, &QMenu::hovered, &menu, [&menu, explain](QAction* action) {
        // A menu also reports the items of its submenus, which have cards of their own.
        if (menu.actions().contains(action))
            explain(action);
    });
}

} // namespace tilescope::inline editor
