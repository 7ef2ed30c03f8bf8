#include "app/editor/kernel_verdict.h"

#include "app/document/kernel_analysis.h"
#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QPushButton>

namespace tilescope::inline editor {
namespace {

constexpr TextStyle kFaultStyle{14, QFont::DemiBold, &Theme::refusal};

/// Calls `refresh` now, and whenever the check or the program's error changes.
void followCheck(Document& document, QWidget* widget, const std::function<void()>& refresh)
{
    QObject::connect(&document.kernels(), &KernelAnalysis::changed, widget, refresh);
    QObject::connect(&document, &Document::verdictsChanged, widget, refresh);
    refresh();
}

QPushButton* newPlayButton(Document& document, const QString& label)
{
    auto* button = styled("small", new QPushButton(label));
    QObject::connect(button, &QPushButton::clicked, &document.kernels(),
                     &KernelAnalysis::playFault);
    followCheck(document, button, [button, &document] {
        const KernelAnalysis& kernels = document.kernels();
        button->setEnabled(!document.problem() && kernels.fault() &&
                           kernels.checked().check->position);
    });
    return button;
}

Message faultTitle(const KernelFault& fault)
{
    const auto [first, last] =
        std::minmax(fault.parties.front().span.line, fault.parties.back().span.line);
    return first == last ? msg("%1 in line %2", titleOf(fault.kind), first)
                         : msg("%1 in lines %2 and %3", titleOf(fault.kind), first, last);
}

Message checkSentence(const KernelAnalysis& kernels)
{
    using Coverage = KernelCheck::Coverage;
    const auto& [study, check] = kernels.checked();
    if (!study)
        return kernels.isSlow() ? msg("Checking the kernel…")
                                : msg("The kernel is not checked yet.");
    if (!check)
        return check.error().span.line > 0
                   ? msg("Line %1: %2", check.error().span.line, wordsOf(check.error()))
                   : wordsOf(check.error());
    Message sentence = check->summary;
    if (check->coverage == Coverage::Whole)
        sentence = msg("✓ Every thread was emulated: no race, missed barrier, bad subscript or "
                       "unwritten read.");
    else if (check->coverage == Coverage::Proved)
        sentence =
            msg("✓ Proved for all data: no race, missed barrier, bad subscript or unwritten read.");
    if (!check->notes.empty())
        sentence = msg("%1 %2", sentence,
                       msg("Line %1: %2", check->notes[0].span.line, check->notes[0].message));
    return sentence;
}

} // namespace

QWidget* makeFaultPanel(Document& document)
{
    const KernelFault& fault = *document.kernels().fault();
    const auto label = [&](const Message& message, const TextStyle& style) {
        auto* made = new MessageLabel(style);
        made->setMessage(message, document.hues());
        return made;
    };
    auto* panel = new QWidget;
    panel->setCursor(Qt::ArrowCursor);
    stackIn(panel, 3, {0, 2, 0, 8},
            {rowIn(nullptr, 12, {},
                   {{label(faultTitle(fault), kFaultStyle), 1, Qt::AlignVCenter},
                    newPlayButton(document, QObject::tr("Play this moment"))}),
             label(fault.problem.message, {kSmallPx}), label(fault.problem.hint, kNoteStyle)});
    return panel;
}

QWidget* makeFaultStrip(Document& document)
{
    auto* strip = new QWidget;
    auto* label = new MessageLabel(kFaultStyle);
    rowIn(strip, 12, {},
          {{label, 1, Qt::AlignVCenter}, newPlayButton(document, QObject::tr("Show the fault"))});
    followCheck(document, strip, [strip, label, &document] {
        const KernelFault* fault = document.kernels().fault();
        if (fault)
            label->setMessage(msg("This kernel has a fault. %1.", faultTitle(*fault)));
        strip->setVisible(fault != nullptr);
    });
    return strip;
}

QWidget* makeCheckLine(Document& document)
{
    KernelAnalysis& kernels = document.kernels();
    auto* line = new QWidget;
    auto* label = new MessageLabel;
    auto* bar = new ProgressBar(QObject::tr("Progress of the kernel's check and count"));
    auto* stop = styled("quiet", new QPushButton(QObject::tr("Stop")));
    bar->setFixedWidth(60);
    stop->setFixedHeight(22);
    rowIn(line, 8, {}, {{label, 1, Qt::AlignVCenter}, bar, stop});
    QObject::connect(stop, &QPushButton::clicked, &kernels, &KernelAnalysis::stop);
    QObject::connect(&kernels, &KernelAnalysis::progressed, bar, &ProgressBar::setShare);
    followCheck(document, line, [=, &document, &kernels] {
        const Result<KernelCheck>& check = kernels.checked().check;
        label->setTextStyle({kSmallPx, QFont::Normal, check ? &Theme::muted : &Theme::refusal});
        label->setMessage(kernels.fault() ? Message() : checkSentence(kernels), document.hues());
        label->setToolTip(check ? asLiteralHtml(translated(check->summary)) : QString());
        bar->setBusy(kernels.isSlow());
        stop->setVisible(kernels.isSlow());
        line->setVisible(kernels.hasKernel() && !document.problem() &&
                         (!kernels.fault() || kernels.isSlow()));
    });
    return line;
}

} // namespace tilescope::inline editor
