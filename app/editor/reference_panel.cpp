#include "app/editor/reference_panel.h"

#include "app/document/live_check.h"
#include "app/editor/code_edit.h"
#include "app/widgets/message_label.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/experiment/reference/reference.h"

#include <QLabel>
#include <QPushButton>

namespace tilescope::inline editor {

/// The reference's text, with its line numbers and its error.
class ReferenceEditor : public CodeEdit {
public:
    explicit ReferenceEditor(Document& document) : CodeEdit(document, CodeLanguage::C)
    {
        constexpr int kMostPixels = 240;
        setGutters(kGutter, 6);
        setMostHeight(kMostPixels);
    }

    void markError(Span span)
    {
        setExtraSelections(span.line > 0 ? QList{underlined(span)} : QList<ExtraSelection>());
    }

protected:
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override
    {
        drawLabel(painter, QRectF(row.first.topLeft(), QSizeF(kGutter - 10, row.first.height())),
                  QString::number(row.line), codeFont(11), theme.muted, Qt::AlignRight);
    }

private:
    static constexpr int kGutter = 34;
};

ReferencePanel::ReferencePanel(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_show(styled("quiet", new QPushButton)),
      m_keep(styled("quiet", new QPushButton(tr("Keep in the file")))),
      m_remove(styled("quiet", new QPushButton(tr("Remove")))),
      m_headline(new MessageLabel),
      m_detail(new MessageLabel(kNoteStyle)),
      m_editor(new ReferenceEditor(document))
{
    m_editor->setAccessibleName(tr("Reference"));
    m_keep->setToolTip(
        tr("Makes the pinned program this experiment's reference, which is saved with it"));
    stackIn(this, 4, {},
            {rowIn(nullptr, 4, {8, 0, 2, 0},
                   {{styled("heading", new QLabel(tr("Reference"))), 1}, m_show, m_keep, m_remove}),
             stackIn(nullptr, 2, {8, 0, 8, 0}, {m_headline, m_detail}), m_editor});

    connect(m_show, &QPushButton::clicked, this, [this] {
        m_showsText = !m_showsText;
        refresh();
    });
    connect(m_keep, &QPushButton::clicked, this, [this] {
        m_document.edit(tr("Keep the reference"),
                        [pinned = m_document.pinned()](Experiment& experiment) {
                            setReference(experiment, pinned->experiment);
                        });
    });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        m_showsText = false;
        m_document.edit(tr("Remove the reference"),
                        [](Experiment& experiment) { experiment.reference.clear(); });
    });
    connect(m_editor, &CodeEdit::edited, this, [this] {
        m_document.edit(
            tr("Edit the reference"),
            [this](Experiment& experiment) { experiment.reference = m_editor->code(); },
            "reference");
    });
    connect(&document, &Document::wasReset, this, [this] { m_showsText = false; });
    connect(&document, &Document::experimentChanged, this, &ReferencePanel::refresh);
    connect(&document.liveCheck(), &LiveCheck::changed, this, &ReferencePanel::refresh);
    refresh();
}

void ReferencePanel::refresh()
{
    using State = LiveVerdict::State;
    const LiveVerdict& verdict = *m_document.liveCheck().verdict();
    // The editor stays while the user replaces all of its text.
    const bool isStated =
        hasReference(m_document.experiment()) || (m_showsText && m_editor->hasFocus());
    const bool isBad = verdict.state == State::BadReference;
    m_showsText = isStated && (m_showsText || isBad);
    m_show->setText(m_showsText ? tr("Hide code") : tr("Show code"));
    m_show->setVisible(isStated && !isBad);
    m_remove->setVisible(isStated);
    m_keep->setVisible(!isStated && m_document.pinned() && verdict.state != State::Undecided);
    m_editor->setCode(m_document.experiment().reference);
    m_editor->markError(verdict.span);
    m_editor->setVisible(m_showsText);
    m_headline->setTextStyle(
        {14, QFont::Medium, verdict.isWrong() || isBad ? &Theme::refusal : &Theme::ink});
    m_headline->setMessage(verdict.headline, m_document.hues());
    m_detail->setMessage(verdict.detail, m_document.hues());
    setVisible(isStated || verdict.state != State::None);
}

} // namespace tilescope::inline editor
