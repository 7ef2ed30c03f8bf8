#include "app/pages/gpu/gpu_page.h"

#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/model/gpu/occupancy.h"
#include "core/model/gpu/playback/playback.h"

#include <QComboBox>
#include <QLabel>
#include <QSlider>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr qreal kSentencesHeight = 76;

QRectF bodyOf(const QRectF& area)
{
    const qreal margin = sideMargin(area.width());
    return area.adjusted(margin, kSentencesHeight, -margin, -8);
}

} // namespace

GpuPage::GpuPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_kernels(new QComboBox),
      m_controls(rowIn(nullptr, 10, {}, {{m_kernels, 0, Qt::AlignLeft}}))
{
    setFocusPolicy(Qt::StrongFocus);
    stackIn(this, kUsualSpacing, {30, 0, 30, 12}, {{nullptr, 0}, m_controls});
    m_kernels->setAccessibleName(tr("Kernel"));
    m_kernels->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_kernels->setMaximumWidth(200);
    m_kernels->hide();
    connect(m_kernels, &QComboBox::activated, this, &GpuPage::invalidate);
}

Result<WarpModel> GpuPage::modelOf(const Study& study, int kernel, const Progress& progress)
{
    Result<WarpModel> model = WarpModel::make(study.nest(), *study.machine.as<Gpu>(),
                                              study.experiment.inputs, kPlaybackSteps, progress);
    if (model && kernel >= std::ssize(model->program().kernels))
        return badInput({}, msg("This program launches no kernel."));
    return model;
}

void GpuPage::say(const Message& headline, const Message& detail, std::optional<Source> source)
{
    m_headline = headline;
    m_detail = detail;
    m_source = source;
    setAccessibleDescription(translated(headline));
    update();
}

QRectF GpuPage::areaOnScreen() const
{
    return QRectF(rect()).adjusted(0, 0, 0, -m_controls->sizeHint().height() - 12);
}

QRectF GpuPage::body() const
{
    return bodyOf(areaOnScreen());
}

QSlider* GpuPage::addSlider(const QString& name, int least, int most)
{
    auto* slider = new QSlider(Qt::Horizontal);
    auto* value = new QLabel(QString::number(least));
    slider->setAccessibleName(name);
    slider->setRange(least, most);
    value->setMinimumWidth(48);
    auto* group = new QWidget;
    rowIn(group, kUsualSpacing, {}, {styled("muted", new QLabel(name)), {slider, 1}, value});
    m_controls->addWidget(group, 1);
    connect(slider, &QSlider::valueChanged, value, qOverload<int>(&QLabel::setNum));
    return slider;
}

int GpuPage::chosenKernel()
{
    const Study& study = *document().study();
    const Gpu* gpu = study.machine.as<Gpu>();
    const std::vector<Kernel> kernels =
        gpu ? planKernels(study.nest(), gpu->warpLanes).value_or(std::vector<Kernel>())
            : std::vector<Kernel>();
    if (m_kernels->count() != std::ssize(kernels)) {
        m_kernels->clear();
        m_kernels->addItems(QStringList(std::ssize(kernels), {}));
        m_kernels->setCurrentIndex(static_cast<int>(largestKernel(kernels)));
        m_kernels->setVisible(kernels.size() > 1);
    }
    for (int at = 0; at < std::ssize(kernels); ++at) {
        const Launch* launch = kernels[at].launch;
        const QString number = tr("Kernel %1").arg(at + 1);
        m_kernels->setItemText(at, launch ? number + ": " + QString::fromStdString(launch->name)
                                          : number);
    }
    return std::max(0, m_kernels->currentIndex());
}

QPointF GpuPage::drawKey(QPainter& painter, const QPointF& at, const QColor& colour,
                         const QString& meaning, const Theme& theme, qreal height)
{
    fillRounded(painter, {at.x(), at.y() - height / 2, 11, height}, 1.5, colour);
    const qreal width = drawNote(painter, {at.x() + 16, at.y() - 9, 300, 18}, meaning, theme);
    return at + QPointF(width + 30, 0);
}

void GpuPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const QRectF inside = bodyOf(area);
    const QRectF headline(inside.left(), area.top() + 12, inside.width(), 30);
    drawMessage(painter, headline, m_headline, {kHeadlinePx, QFont::Medium}, theme, m_hues);
    drawMessage(painter, {headline.bottomLeft(), QSizeF(inside.width(), 22)},
                m_source ? msg("%1 · %2", sourceLabel(*m_source).toStdString(), m_detail)
                         : m_detail,
                {.colour = &Theme::muted}, theme, m_hues);
    if (m_shown)
        drawBody(painter, inside, theme);
}

void GpuPage::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), currentTheme().stage);
    draw(painter, areaOnScreen(), currentTheme());
}

} // namespace tilescope::inline pages::inline gpu
