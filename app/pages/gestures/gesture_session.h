#pragma once

#include "app/document/document.h"
#include "app/pages/gestures/preview_card.h"

#include <QPointer>

namespace tilescope::inline pages::inline gestures {

/// One gesture at a time, from its first preview to its end. Each proposal is proved and counted in
/// the background, and shown on a card. The document changes only once, when it is applied.
class GestureSession : public QObject {
    Q_OBJECT
public:
    /// What becomes of an edit that brings in a problem.
    enum class OnProblem { Refuse, Warn };

    GestureSession(Document& document, QWidget& host, OnProblem onProblem = OnProblem::Refuse);
    ~GestureSession() override;

    /// The document's study if it is of the text and the scale on screen, and otherwise null.
    [[nodiscard]] std::shared_ptr<const Study> currentStudy() const;

    /// Previews an edit of the `currentStudy`, on a card beside a part of the host.
    void propose(const Result<Rewrites>& rewrites, const Message& title, const QRect& beside,
                 const Message& keys = {});
    /// Makes the last proposal one step of the history, as soon as it is proved. If it is refused,
    /// the card stays until the next click or key.
    void apply(const QString& label);
    void cancel();

    /// Whether a card is shown.
    [[nodiscard]] bool isActive() const { return m_isActive; }
    /// Whether `apply` is waiting for the proof.
    [[nodiscard]] bool isApplying() const { return !m_label.isEmpty(); }
    [[nodiscard]] bool isRefused() const { return m_content.isRefused && !m_content.isPending; }

signals:
    /// `isRefused` may have changed.
    void judged();
    /// The gesture was applied or cancelled, or its refusal was dismissed.
    void ended();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void judge(std::shared_ptr<const Study> study, const Rewrites& rewrites);
    void showVerdict(GestureVerdict verdict, const Study& study);
    void finishApplying();
    void showCard();

    Document& m_document;
    QWidget& m_host;
    OnProblem m_onProblem;
    Worker* m_worker;
    QPointer<PreviewCard> m_card;
    PreviewCard::Content m_content;
    QRect m_beside;
    Rewrites m_rewrites;
    std::optional<Experiment> m_accepted;
    QString m_label;
    bool m_isActive = false;
    bool m_awaitsDismissal = false;
};

} // namespace tilescope::inline pages::inline gestures
