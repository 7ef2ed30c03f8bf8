#include "app/help/manual_window.h"

#include "app/document/worker.h"
#include "app/help/manual_view.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"

#include <QDesktopServices>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace tilescope::inline help {
namespace {

constexpr int kListWidthPx = 310;
constexpr int kLinkRole = Qt::UserRole;
constexpr int kRemarkRole = Qt::AccessibleDescriptionRole;
constexpr std::size_t kMostMatches = 60;

/// Draws an entry's text, wrapped, and a remark under it if it has one.
class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&,
                                 const QModelIndex& index) const override
    {
        return {1, qCeil(titleOf(index).size().height() + remarkOf(index).size().height()) +
                       gapAbove(index) + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        const QRectF box = option.rect.adjusted(1, gapAbove(index), -3, 0);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state.testFlag(QStyle::State_Selected))
            fillRounded(*painter, box, 6, currentTheme().untouched);
        if (option.state.testFlag(QStyle::State_HasFocus))
            strokeRounded(*painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 6, currentTheme().ink, 1);
        const QPointF corner = box.topLeft() + QPointF(indentOf(index), 4);
        const RichText title = titleOf(index);
        title.draw(*painter, corner);
        remarkOf(index).draw(*painter, corner + QPointF(0, title.size().height()));
        painter->restore();
    }

private:
    static bool isHeading(const QModelIndex& index) { return index.data(kLinkRole).isNull(); }
    static int gapAbove(const QModelIndex& index)
    {
        return isHeading(index) && index.row() > 0 ? 10 : 0;
    }
    static int indentOf(const QModelIndex& index)
    {
        return index.parent().isValid() ? 14 + indentOf(index.parent()) : 8;
    }
    static RichText textOf(const QModelIndex& index, int role, const TextStyle& style)
    {
        return {verbatim(index.data(role).toString().toStdString()),
                style,
                currentTheme(),
                {},
                kListWidthPx - 44.0 - indentOf(index)};
    }
    static RichText titleOf(const QModelIndex& index)
    {
        const TextStyle style = isHeading(index)
                                    ? TextStyle{kSmallPx, QFont::DemiBold, &Theme::muted}
                                : index.parent().isValid() ? TextStyle{kSmallPx}
                                                           : TextStyle{14, QFont::Medium};
        return textOf(index, Qt::DisplayRole, style);
    }
    static RichText remarkOf(const QModelIndex& index)
    {
        return textOf(index, kRemarkRole, kNoteStyle);
    }
};

/// Without a link it is a heading, which cannot be chosen.
QTreeWidgetItem* newEntry(const QString& text, const QString& link = {})
{
    auto* entry = new QTreeWidgetItem({text});
    if (link.isEmpty())
        entry->setFlags(Qt::NoItemFlags);
    else
        entry->setData(0, kLinkRole, link);
    return entry;
}

QString linkOf(const QTreeWidgetItem* entry)
{
    return entry == nullptr ? QString() : entry->data(0, kLinkRole).toString();
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window),
      m_search(new QLineEdit),
      m_list(styled("contents", new QTreeWidget)),
      m_back(styled("small", new QPushButton(tr("← Back")))),
      m_forward(styled("small", new QPushButton(tr("Forward →")))),
      m_view(new ManualView)
{
    setWindowTitle(tr("Tilescope manual"));
    m_search->setPlaceholderText(tr("Search the manual"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_list->setAccessibleName(tr("Contents"));
    m_list->setItemDelegate(new EntryDelegate(m_list));
    m_list->setHeaderHidden(true);
    m_list->setIndentation(0);
    m_list->setExpandsOnDoubleClick(false);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);

    auto* side = styled("pane", new QFrame);
    side->setFixedWidth(kListWidthPx);
    stackIn(side, 10, {14, 14, 10, 8},
            {rowIn(nullptr, 6, {}, {m_back, m_forward, nullptr}), m_search, {m_list, 1}});
    rowIn(this, 0, {}, {side, {m_view, 1}});
    setTabOrder(m_search, m_list);
    setTabOrder(m_list, m_view);
    resize(QSize(1140, 860).boundedTo(screen()->availableSize() - QSize(40, 70)));

    addKeys();
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::fillList);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (searchWords().isEmpty() || linkOf(m_list->topLevelItem(1)).isEmpty())
            return;
        m_list->setCurrentItem(m_list->topLevelItem(1));
        m_list->setFocus();
    });
    connect(m_list, &QTreeWidget::itemSelectionChanged, this,
            [this] { go(linkOf(m_list->selectedItems().value(0))); });
    // The reader may have scrolled away from the entry that is already chosen.
    connect(m_list, &QTreeWidget::itemClicked, this,
            [this](const QTreeWidgetItem* entry) { go(linkOf(entry)); });
    connect(m_view, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    connect(m_back, &QPushButton::clicked, this, [this] { retrace(-1); });
    connect(m_forward, &QPushButton::clicked, this, [this] { retrace(1); });
    (new Worker(this))
        ->run([](const Progress&) { return readManual(); },
              [this](Manual manual) {
                  m_manual = std::move(manual);
                  fillList();
                  showVisit();
              });
    go("window.md");
    m_search->setFocus();
}

void ManualWindow::addKeys()
{
    const auto onKey = [this](const QKeySequence& key, const std::function<void()>& act) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, act);
    };
    onKey(QKeySequence::Find, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    onKey(Qt::ALT | Qt::Key_Left, [this] { retrace(-1); });
    onKey(Qt::ALT | Qt::Key_Right, [this] { retrace(1); });
    onKey(Qt::Key_Escape, [this] {
        if (m_search->text().isEmpty())
            close();
        m_search->clear();
    });
}

void ManualWindow::showAt(const QString& link)
{
    show();
    raise();
    activateWindow();
    if (link.isEmpty())
        return;
    m_search->clear();
    go(link);
}

void ManualWindow::follow(const QUrl& url)
{
    if (url.scheme() == "https") {
        QDesktopServices::openUrl(url);
        return;
    }
    m_search->clear();
    go(url.path().isEmpty() ? link().section('#', 0, 0) + url.toString() : url.toString());
}

void ManualWindow::go(const QString& target)
{
    if (target.isEmpty())
        return;
    if (target != link()) {
        if (m_at >= 0)
            m_trail[m_at].scrolled = m_view->verticalScrollBar()->value();
        m_trail.resize(++m_at);
        m_trail.push_back({target});
    }
    showVisit();
}

void ManualWindow::retrace(int by)
{
    if (m_at + by < 0 || m_at + by >= std::ssize(m_trail))
        return;
    m_trail[m_at].scrolled = m_view->verticalScrollBar()->value();
    m_at += by;
    showVisit();
    m_view->verticalScrollBar()->setValue(m_trail[m_at].scrolled);
}

void ManualWindow::showVisit()
{
    m_back->setEnabled(m_at > 0);
    m_forward->setEnabled(m_at + 1 < std::ssize(m_trail));
    const ManualPage* page = m_manual.pageOf(link());
    if (page == nullptr)
        return;
    m_view->setPage(m_manual, *page);
    m_view->scrollToSection(link().section('#', 1));
    m_view->markWords(searchWords());
    if (searchWords().isEmpty())
        markInContents();
}

QStringList ManualWindow::searchWords() const
{
    return m_search->text().simplified().split(' ', Qt::SkipEmptyParts);
}

void ManualWindow::fillList()
{
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
    }
    searchWords().isEmpty() ? listContents() : listMatches();
}

void ManualWindow::listContents()
{
    QString part;
    for (const ManualPage& page : m_manual.pages) {
        if (std::exchange(part, page.part) != page.part)
            m_list->addTopLevelItem(newEntry(page.part));
        QTreeWidgetItem* entry = newEntry(page.title(), page.file);
        QTreeWidgetItem* chapter = entry;
        for (const ManualSection& section : page.sections) {
            if (section.level == 1)
                continue;
            QTreeWidgetItem* own = newEntry(section.heading, page.file + '#' + section.anchor);
            (section.level == 2 ? entry : chapter)->addChild(own);
            chapter = section.level == 2 ? own : chapter;
        }
        m_list->addTopLevelItem(entry);
    }
    m_view->markWords({});
    markInContents();
}

void ManualWindow::listMatches()
{
    std::vector<ManualMatch> matches = m_manual.search(searchWords());
    m_list->addTopLevelItem(
        newEntry(matches.empty() ? tr("No section has all these words.")
                 : matches.size() <= kMostMatches
                     ? tr("Sections found: %1").arg(matches.size())
                     : tr("The best %1 of %2 sections").arg(kMostMatches).arg(matches.size())));
    matches.resize(std::min(matches.size(), kMostMatches));
    for (const ManualMatch& match : matches) {
        QTreeWidgetItem* entry =
            newEntry(match.heading == match.page ? match.page : match.page + " › " + match.heading,
                     match.link);
        entry->setData(0, kRemarkRole, match.excerpt);
        m_list->addTopLevelItem(entry);
    }
}

/// Chooses the entry of the current link, and unfolds it.
void ManualWindow::markInContents()
{
    const QSignalBlocker quiet(m_list);
    QTreeWidgetItem* current = nullptr;
    for (QTreeWidgetItemIterator entry(m_list); *entry != nullptr; ++entry)
        if (linkOf(*entry) == link() || linkOf(*entry) == link().section('#', 0, 0))
            current = *entry;
    // Folding other entries would move this one from under the pointer that has just chosen it.
    if (current != m_list->currentItem())
        m_list->collapseAll();
    for (QTreeWidgetItem* entry = current; entry != nullptr; entry = entry->parent())
        entry->setExpanded(true);
    m_list->setCurrentItem(current);
}

} // namespace tilescope::inline help
