#pragma once

#include "app/pages/page.h"
#include "core/model/gpu/model.h"

class QComboBox;
class QHBoxLayout;
class QSlider;

namespace tilescope::inline pages::inline gpu {

/// What the GPU's pages share: a sentence on top, a drawing under it, and a row of controls.
class GpuPage : public Page {
    Q_OBJECT
public:
    explicit GpuPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const final;

protected:
    /// Called only while the page shows a result.
    virtual void drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const = 0;

    /// Runs `work(study, progress)` away from the window, and hands its value to `show`. If it
    /// fails, the page says why instead.
    template <typename Work, typename Show>
    void compute(const Work& work, const Show& show)
    {
        const std::shared_ptr<const Study> study = document().study();
        if (!study->has(Feature::Warps))
            return;
        worker().run([study, work](const Progress& progress) { return work(*study, progress); },
                     [this, study, show](auto result) {
                         m_shown = result ? study : nullptr;
                         m_hues = Hues(study->nest());
                         if (result)
                             show(std::move(*result));
                         else
                             say(result.error().message, result.error().hint);
                     });
    }

    /// The model of a study, which must launch kernel number `kernel`.
    [[nodiscard]] static Result<WarpModel> modelOf(const Study& study, int kernel,
                                                   const Progress& progress);

    void say(const Message& headline, const Message& detail, std::optional<Source> source = {});
    /// The study whose result is shown, or null.
    [[nodiscard]] const Study* shown() const { return m_shown.get(); }
    [[nodiscard]] const Hues& hues() const { return m_hues; }
    /// Where the drawing lies on screen.
    [[nodiscard]] QRectF body() const;

    /// A slider in the row of controls, with its name and value. Its parent holds all three.
    QSlider* addSlider(const QString& name, int least, int most);
    /// The kernel that the user has chosen, at first the largest. If there are several, this also
    /// adds a list of them to the controls.
    [[nodiscard]] int chosenKernel();

    /// A swatch and its meaning, from `at` rightwards. Returns where the next one may start.
    static QPointF drawKey(QPainter& painter, const QPointF& at, const QColor& colour,
                           const QString& meaning, const Theme& theme, qreal height = 11);

    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRectF areaOnScreen() const;
    QComboBox* m_kernels;
    QHBoxLayout* m_controls;
    std::shared_ptr<const Study> m_shown;
    Hues m_hues;
    Message m_headline;
    Message m_detail;
    std::optional<Source> m_source;
};

} // namespace tilescope::inline pages::inline gpu
