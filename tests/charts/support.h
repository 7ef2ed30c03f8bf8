#pragma once

#include "app/document/document.h"
#include "app/widgets/charts/chart.h"
#include "tests/files/support.h"

namespace tilescope {

/// A widget on screen, with a document of its own, once all its work is done.
template <typename Widget>
struct OnScreen {
    OnScreen(const std::string& text, QSize size)
    {
        applyTheme(Theme::light());
        document.reset(must(parseExperiment(text)));
        widget.resize(size);
        widget.show();
        settle();
    }

    void settle()
    {
        waitUntilSettled(document);
        waitUntilSettled(widget);
    }

    template <typename Child>
    [[nodiscard]] Child* child(const char* name = nullptr, int number = 0) const
    {
        return widget.template findChildren<Child*>(name).at(number);
    }

    [[nodiscard]] std::optional<std::int64_t> parameter(const char* name) const
    {
        return valueOf(document.experiment().parametersAt(document.scale()), name);
    }

    Document document;
    Widget widget{document};
};

inline void clickPoint(Chart& chart, double x, double y)
{
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.pointAt(x, y).toPoint());
}

} // namespace tilescope
