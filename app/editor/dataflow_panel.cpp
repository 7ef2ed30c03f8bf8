#include "app/editor/dataflow_panel.h"

#include "app/pages/accelerator/transfer_file.h"
#include "app/widgets/file_reader.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/experiment/gestures/step_text.h"
#include "core/model/accelerator/playback/run.h"
#include "core/search/plans/plans.h"

#include <QFileDialog>
#include <QPushButton>

namespace tilescope::inline editor {

/// A card for each band: its name and remark, then its loops.
class BandedNest : public QWidget {
public:
    void setRun(std::shared_ptr<const AcceleratorRun> run, const std::string& statement,
                const Hues& hues)
    {
        m_run = std::move(run);
        m_statement = statement;
        m_hues = hues;
        qreal height = 0;
        QStringList words;
        for (const NestBand& band : m_run ? m_run->bands : std::vector<NestBand>()) {
            height += heightOf(band) + kGap;
            words.append(translated(band.title));
            for (const NestBand::Line& line : band.lines)
                words.append(QString::fromStdString(line.text));
        }
        setFixedHeight(m_run ? static_cast<int>(height + 2 * kLine) : 0);
        setAccessibleDescription(words.join('\n'));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (!m_run)
            return;
        const Theme& theme = currentTheme();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        qreal top = 0;
        qreal indent = 0;
        for (const NestBand& band : m_run->bands) {
            const QRectF card(0.5, top + 0.5, width() - 1, heightOf(band));
            fillRounded(painter, card, 6, theme.stage);
            strokeRounded(painter, card, 6, band.fits ? theme.rule : theme.refusal, 1);
            QRectF row(card.left() + 9, card.top() + 3, card.width() - 18, kLine);
            const qreal taken = drawLabel(painter, row, translated(band.title),
                                          uiFont(kSmallPx, QFont::DemiBold), theme.ink);
            drawMessage(
                painter, row.adjusted(taken + 10, 1, 0, 0), band.remark,
                {12, QFont::Normal, band.fits ? &Theme::muted : &Theme::refusal, Qt::AlignRight},
                theme, m_hues);
            for (const NestBand::Line& line : band.lines) {
                row.translate(0, kLine);
                const QString axis = band.isSpatial
                                         ? DataflowPanel::tr("along %1").arg(line.axis.c_str())
                                         : QString();
                const qreal aside =
                    drawLabel(painter, row, axis, uiFont(12), theme.muted, Qt::AlignRight);
                drawLabel(painter, row.adjusted(indent, 0, -aside - 4, 0),
                          QString::fromStdString(line.text), codeFont(kSmallPx), theme.ink);
                indent = std::min(indent + 6, 48.0);
            }
            top += heightOf(band) + kGap;
        }
        drawMessage(painter, {9, top + 2, width() - 12.0, 2 * kLine}, msg("%1", code(m_statement)),
                    {kSmallPx}, theme, m_hues);
    }

private:
    static constexpr qreal kLine = 18;
    static constexpr qreal kGap = 3;

    static qreal heightOf(const NestBand& band)
    {
        return 6 + kLine * static_cast<qreal>(band.lines.size() + 1);
    }

    std::shared_ptr<const AcceleratorRun> m_run;
    std::string m_statement;
    Hues m_hues;
};

DataflowPanel::DataflowPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_sentence(new MessageLabel({kSmallPx})),
      m_remark(new MessageLabel),
      m_nest(new BandedNest),
      m_mapper(new Worker(this, document.hold())),
      m_writer(new Worker(this, document.hold()))
{
    m_sentence->setObjectName("dataflow");
    m_remark->setObjectName("remark");
    m_nest->setObjectName("bandedNest");
    QHBoxLayout* buttons = rowIn(nullptr, 4, {}, {});
    const std::array labels{tr("Weight"), tr("Output"), tr("Input"), tr("Row")};
    for (const Dataflow dataflow : kStationaryDataflows) {
        auto* button = new QPushButton(labels[m_buttons.size()]);
        button->setObjectName(QString::fromStdString(std::string(keyOf(dataflow))));
        button->setToolTip(tr("%1: write the best such schedule, with its tile sizes on sliders")
                               .arg(translated(titleOf(dataflow))));
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [this, dataflow] { choose(dataflow); });
        buttons->addWidget(button);
        m_buttons[dataflow] = button;
    }
    auto* transfers = styled("quiet", new QPushButton(tr("Export every transfer as CSV…")));
    connect(transfers, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getSaveFileName(this, tr("Export transfers"),
                                                          "transfers.csv", tr("Tables (*.csv)"));
        if (!path.isEmpty())
            exportTransfers(path);
    });

    stackIn(this, 6, {}, {buttons, m_sentence, m_remark, m_nest, {transfers, 0, Qt::AlignLeft}});
    connect(&document, &Document::studyChanged, this, &DataflowPanel::refresh);
    // A schedule that was found for the experiment before an edit must not be applied after it.
    connect(&document, &Document::experimentChanged, m_mapper, &Worker::cancel);
    refresh();
}

void DataflowPanel::refresh()
{
    const std::shared_ptr<const Study>& study = m_document.study();
    const Accelerator* machine = study ? study->machine.as<Accelerator>() : nullptr;
    if (machine == nullptr || (isHidden() && parentWidget() != nullptr))
        setVisible(machine != nullptr);
    if (machine == nullptr)
        return;
    const auto run = prepareAcceleratorRun(study->scheduled.nest, *machine);
    m_remark->setMessage({});
    if (!run)
        showProblem(run.error());
    m_sentence->setMessage(run ? dataflowSentence((*run)->tiling) : Message(), m_document.hues());
    m_nest->setRun(run.value_or(nullptr), run ? statementText(*study->original) : "",
                   m_document.hues());
    for (const auto& [dataflow, button] : m_buttons)
        button->setChecked(run && nominalDataflowOf((*run)->tiling) == dataflow);
}

void DataflowPanel::choose(Dataflow dataflow)
{
    refresh(); // a button shows what the schedule is, and not what was asked for
    m_mapper->run(
        [study = m_document.study(), dataflow](const Progress& progress) {
            return planDataflow(*study->original, *study->machine.as<Accelerator>(), dataflow,
                                Objective::Product, progress);
        },
        [this, dataflow](const Result<MapperPlan>& plan) {
            if (!plan) {
                showProblem(plan.error());
                return;
            }
            m_document.edit(translated(titleOf(dataflow)), [&](Experiment& experiment) {
                experiment = withSizesOnSliders(experiment, plan->schedule, m_document.editable());
            });
        });
}

void DataflowPanel::exportTransfers(const QString& path)
{
    if (const Result<void> allowed = checkOutputOfWindow(*this, path); !allowed) {
        showProblem(allowed.error());
        return;
    }
    m_remark->setTextStyle(kNoteStyle);
    m_remark->setMessage(msg("Writing %1…", code(path.toStdString())));
    m_writer->run([study = m_document.study(), path](
                      const Progress& progress) { return saveTransfers(*study, path, progress); },
                  [this, path](const Result<void>& saved) {
                      if (saved)
                          m_remark->setMessage(msg("Wrote %1.", code(path.toStdString())));
                      else
                          showProblem(saved.error());
                  });
}

void DataflowPanel::showProblem(const Diagnostic& problem)
{
    m_remark->setTextStyle({kSmallPx, QFont::Normal, &Theme::refusal});
    m_remark->setMessage(wordsOf(problem), m_document.hues());
}

} // namespace tilescope::inline editor
