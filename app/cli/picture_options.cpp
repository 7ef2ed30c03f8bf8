#include "app/cli/picture_options.h"

#include "core/experiment/annotations.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QRegularExpression>

namespace tilescope::inline cli {
namespace {

constexpr int kLeastSide = 200;
constexpr int kLongestSide = 4096;

Result<QSize> pictureSizeIn(const std::string& text)
{
    const QRegularExpressionMatch sides =
        QRegularExpression(R"(^(\d+) ?[xX×] ?(\d+)$)").match(QString::fromStdString(text));
    const QSize size(sides.captured(1).toInt(), sides.captured(2).toInt());
    if (std::min(size.width(), size.height()) < kLeastSide ||
        std::max(size.width(), size.height()) > kLongestSide)
        return badInput({}, msg("%1 cannot be %2.", code("--size"), code(text)),
                        msg("Write it like %1, with sides from %2 to %3.", code("800x600"),
                            kLeastSide, kLongestSide));
    return size;
}

std::unique_ptr<QApplication> applicationWithoutDisplay()
{
    // Qt warns of what a desktop would have, such as a runtime folder and size hints.
    QLoggingCategory::setFilterRules("*.warning=false");
    // Qt keeps these for as long as the application lives.
    static std::array<std::string, 3> words{"tilescope", "-platform", "offscreen"};
    static std::array arguments{words[0].data(), words[1].data(), words[2].data()};
    static int count = arguments.size();
    return std::make_unique<QApplication>(count, arguments.data());
}

} // namespace

PictureOptions::PictureOptions() = default;
PictureOptions::~PictureOptions() = default;

Options PictureOptions::options()
{
    return {
        {"-o,--output", "OUT", msg("The file to write. Its suffix picks the format."), &m_output},
        {"--size", "WIDTHxHEIGHT", msg("The picture's size. A PNG has twice as many pixels."),
         &m_size},
        {"--dark", "", msg("Draw in the dark theme."), &m_isDark},
    };
}

Result<ExportOptions> PictureOptions::start(const QStringList& suffixes)
{
    if (m_output.empty())
        return m_chosen;
    const Result<QSize> size = m_size.empty() ? QSize() : pictureSizeIn(m_size);
    if (!size)
        return failureOf(size);
    if (const Result<void> known = checkExportSuffix(output(), suffixes); !known)
        return failureOf(known);
    if (const Result<void> writable = checkAgainst({}); !writable)
        return failureOf(writable);
    if (QApplication::instance() == nullptr)
        m_application = applicationWithoutDisplay();
    const Theme& theme = m_isDark ? Theme::dark() : Theme::light();
    applyTheme(theme);
    m_chosen = {*size, &theme};
    return m_chosen;
}

Result<void> PictureOptions::checkAgainst(const InputFiles& inputs) const
{
    return m_output.empty() ? Result<void>() : checkOutputFile(m_output, inputs);
}

Result<void> PictureOptions::write(const Figure& figure, const Hues& hues) const
{
    return m_output.empty() ? Result<void>() : exportFigure(output(), figure, hues, m_chosen);
}

Figure withUsersTitle(Figure figure, const Study& study, Terminal& terminal)
{
    const ChartTitles& titles = study.experiment.annotations->chartTitles;
    if (const ChartTitle* own = findTitle(titles, figure); own != nullptr && !own->holdsFor(figure))
        terminal.note(
            msg("The title \"%1\" was written for other numbers, so it is not used.", own->text));
    return retitled(std::move(figure), titles);
}

} // namespace tilescope::inline cli
