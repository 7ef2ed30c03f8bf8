#include "app/pages/gestures/gesture_session.h"

#include "app/widgets/rich_text.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace tilescope::inline pages::inline gestures {

GestureSession::GestureSession(Document& document, QWidget& host, OnProblem onProblem)
    : QObject(&host),
      m_document(document),
      m_host(host),
      m_onProblem(onProblem),
      m_worker(new Worker(this))
{
    for (const auto signal :
         {&Document::experimentChanged, &Document::scaleChanged, &Document::editingChanged})
        connect(&document, signal, this, &GestureSession::cancel);
}

GestureSession::~GestureSession()
{
    if (m_card)
        m_card->deleteLater();
}

std::shared_ptr<const Study> GestureSession::currentStudy() const
{
    const std::shared_ptr<const Study>& study = m_document.study();
    const bool isCurrent = study && !m_document.problem() && study->scale == m_document.scale() &&
                           study->experiment == m_document.experiment();
    return isCurrent ? study : nullptr;
}

void GestureSession::propose(const Result<Rewrites>& rewrites, const Message& title,
                             const QRect& beside, const Message& keys)
{
    const std::shared_ptr<const Study> study = currentStudy();
    if (!study)
        return;
    if (!std::exchange(m_isActive, true))
        qApp->installEventFilter(this);
    m_awaitsDismissal = false;
    m_label.clear();
    m_content.title = title;
    m_content.keys = keys;
    m_beside = beside;
    if (!rewrites) {
        m_worker->cancel();
        m_rewrites.clear();
        m_content.changes.clear();
        showVerdict({study->experiment, rewrites.error()}, *study);
    } else if (*rewrites != m_rewrites) {
        m_rewrites = *rewrites;
        m_accepted.reset();
        m_content.changes = changesBetween(*study, m_rewrites.front());
        m_content.isPending = true;
        judge(study, m_rewrites);
    }
    showCard();
}

void GestureSession::judge(std::shared_ptr<const Study> study, const Rewrites& rewrites)
{
    const bool countsDespiteProblem = m_onProblem == OnProblem::Warn;
    // `this` is used only in the calls that are delivered to the window's thread.
    m_worker->stream([this, study = std::move(study), rewrites, countsDespiteProblem](
                         const Progress& progress, const Worker::Deliver& deliver) {
        const Result<GestureVerdict> verdict =
            judgeGesture(*study, rewrites, Document::kAssumedSize, progress);
        if (!verdict)
            return;
        deliver([this, study, verdict = *verdict] { showVerdict(verdict, *study); });
        if (!verdict->study || (verdict->refusal && !countsDespiteProblem))
            return;
        const Result<std::vector<Total>> totals = previewTotals(*study, *verdict->study, progress);
        const Message source =
            totals ? describeSources(*totals, *verdict->study)
                   : msg("The traffic cannot be counted. %1", totals.error().message);
        deliver([this, totals = totals.value_or(std::vector<Total>()), source] {
            m_content.totals = totals;
            m_content.source = source;
            m_content.isPending = false;
            showCard();
        });
    });
}

void GestureSession::showVerdict(GestureVerdict verdict, const Study& study)
{
    m_content.changes = changesBetween(study, verdict.experiment);
    m_content.problem = wordsOf(verdict.refusal);
    m_content.isRefused = verdict.refusal && m_onProblem == OnProblem::Refuse;
    if (m_content.isRefused || !verdict.study) {
        m_content.totals.clear();
        m_content.source = {};
        m_content.isPending = false;
    }
    m_accepted = m_content.isRefused ? std::nullopt : std::optional(std::move(verdict.experiment));
    showCard();
    emit judged();
    if (isApplying())
        finishApplying();
}

void GestureSession::apply(const QString& label)
{
    if (!m_isActive)
        return;
    m_label = label;
    if (m_accepted || isRefused())
        finishApplying();
}

void GestureSession::finishApplying()
{
    const QString label = std::exchange(m_label, {});
    if (!m_accepted) {
        m_awaitsDismissal = true;
        m_content.keys = msg("Nothing was changed.");
        showCard();
        return;
    }
    // The edit ends the gesture, which drops `m_accepted`.
    const Experiment accepted = *m_accepted;
    m_document.edit(label, [&](Experiment& experiment) { experiment = accepted; });
    cancel();
}

void GestureSession::cancel()
{
    if (!std::exchange(m_isActive, false))
        return;
    qApp->removeEventFilter(this);
    m_worker->cancel();
    m_content = {};
    m_rewrites.clear();
    m_accepted.reset();
    m_label.clear();
    m_awaitsDismissal = false;
    if (m_card)
        m_card->hide();
    emit ended();
}

void GestureSession::showCard()
{
    QWidget& window = *m_host.window();
    if (!m_card)
        m_card = new PreviewCard(window);
    else if (m_card->parentWidget() != &window)
        m_card->setParent(&window);
    m_card->setContent(m_content, m_document.hues());
    m_card->moveBeside(m_beside.translated(m_host.mapTo(&window, QPoint())));
    m_card->raise();
    m_card->show();
}

bool GestureSession::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isKey = type == QEvent::KeyPress || type == QEvent::ShortcutOverride;
    if (isKey && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        // Esc ends the gesture, and nothing else, such as a presentation.
        event->accept();
        if (type == QEvent::KeyPress)
            cancel();
        return true;
    }
    const bool isInput =
        type == QEvent::KeyPress || type == QEvent::MouseButtonPress || type == QEvent::Wheel;
    if ((m_awaitsDismissal && isInput) || (watched == &m_host && type == QEvent::Hide))
        cancel();
    return false;
}

} // namespace tilescope::inline pages::inline gestures
