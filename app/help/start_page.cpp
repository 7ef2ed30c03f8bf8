#include "app/help/start_page.h"

#include "app/classroom/lesson_session.h"
#include "app/classroom/prose.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/lesson/course.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QTextEdit>

namespace tilescope::inline help {

StartPage::StartPage() : m_column(new QWidget), m_back(new QPushButton)
{
    setAccessibleName(tr("Start page"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* manual = new QPushButton(tr("Read the manual"));
    QHBoxLayout* head = rowIn(
        nullptr, 8, {},
        {{stackIn(
              nullptr, 0,
              {newLabel(msg("See how your loops move data"), {28, QFont::DemiBold}),
               newLabel(msg("Change a loop, watch its data travel from memory to the processor, "
                            "and measure the result."),
                        {.colour = &Theme::muted})}),
          1},
         m_back,
         manual});
    QWidget* lesson = makeLessonCard();
    m_paste = new PasteCard;
    m_gallery = new Gallery;
    for (QWidget* card : {lesson, static_cast<QWidget*>(m_paste)})
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stackIn(m_column, 18, {},
            {head, rowIn(nullptr, 16, {}, {{lesson, 1}, {m_paste, 1}}), {m_gallery, 1}});
    auto* content = styled("pane", new QFrame);
    rowIn(content, 0, {0, 22, 0, 32}, {nullptr, m_column, nullptr});
    setWidget(content);
    m_back->hide();

    connect(manual, &QPushButton::clicked, this, &StartPage::manualWanted);
    connect(m_back, &QPushButton::clicked, this, &StartPage::openWorkWanted);
}

QWidget* StartPage::makeLessonCard()
{
    auto* card = styled("card", new QFrame);
    auto* title = new Prose;
    auto* summary = new Prose;
    auto* length = new MessageLabel(kNoteStyle);
    auto* start = styled("primary", new QPushButton(tr("Start the lesson")));
    auto* all = new QPushButton(tr("See all the lessons"));
    stackIn(card, 4, {20, 16, 20, 18},
            {newLabel(msg("Take the first lesson"), {kTitlePx, QFont::DemiBold}), length, title,
             summary, nullptr, rowIn(nullptr, 8, {0, 6, 0, 0}, {start, all, nullptr})});
    connect(start, &QPushButton::clicked, this, &StartPage::firstLessonWanted);
    connect(all, &QPushButton::clicked, this, &StartPage::courseWanted);
    const auto describe = [=](const Course& course) {
        const Lesson& first = *course.lessons.front();
        const Passage& opening = inCurrentLanguage(first.texts).opening;
        title->setMarkdown(opening.heading, {{kBodyPx, QFont::DemiBold}});
        summary->setMarkdown(opening.body, {});
        length->setMessage(msg("Start here if the subject is new to you. This is lesson 1 of %1, "
                               "and takes about %2 minutes.",
                               course.lessons.size(), first.minutes));
    };
    (new Worker(card))->run([](const Progress&) { return builtInCourse(); }, describe);
    return card;
}

void StartPage::setOpenWork(const QString& title)
{
    constexpr int kWidestTitlePx = 240;
    m_back->setText(asLiteralLabel(
        tr("← Back to %1").arg(fontMetrics().elidedText(title, Qt::ElideRight, kWidestTitlePx))));
    m_back->setVisible(!title.isEmpty());
}

bool StartPage::event(QEvent* event)
{
    // Here these keys scroll. The window would take them to turn its pages.
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
            event->accept();
            return true;
        }
    }
    return QScrollArea::event(event);
}

void StartPage::keyPressEvent(QKeyEvent* event)
{
    if (!event->matches(QKeySequence::Paste)) {
        QScrollArea::keyPressEvent(event);
        return;
    }
    QTextEdit& field = m_paste->field();
    field.setFocus();
    field.selectAll();
    field.paste();
    ensureWidgetVisible(m_paste);
}

void StartPage::resizeEvent(QResizeEvent* event)
{
    constexpr int kSideRoomPx = 56;
    const int room = width() - kSideRoomPx;
    const int cards = m_gallery->fitWidth(room);
    // In a narrow window the row of topics is wider than the cards.
    constexpr int kTopicsWidthPx = 1200;
    m_column->setFixedWidth(std::max(cards, std::min(room, kTopicsWidthPx)));
    // Choosing a topic with few examples then does not scroll the tabs from under the pointer.
    m_gallery->setMinimumHeight(height() - 80);
    QScrollArea::resizeEvent(event);
}

} // namespace tilescope::inline help
