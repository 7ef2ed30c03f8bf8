// How quickly the real window answers: a frame while playing, a slider's tick, a dragged corner
// of a tile, and a keystroke.

#include "app/document/player.h"
#include "app/editor/program_editor.h"
#include "app/editor/size_slider.h"
#include "app/pages/gestures/tile_handles.h"
#include "app/window/main_window.h"
#include "tests/bench/bench.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QKeyEvent>
#include <QMouseEvent>
#include <fmt/format.h>

namespace tilescope {
namespace {

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Does something, and returns once the window has painted the frame that comes of it.
void untilPainted(MainWindow& window, const std::function<void()>& action)
{
    QEventLoop loop;
    QObject::connect(&window.document().player(), &Player::frameChanged, &loop,
                     [&] { QTimer::singleShot(0, &loop, &QEventLoop::quit); });
    QTimer::singleShot(2000, &loop, &QEventLoop::quit); // An action may bring no frame.
    action();
    loop.exec();
    QApplication::sendPostedEvents(&window, QEvent::UpdateRequest);
}

std::string spreadOf(std::vector<double> times)
{
    if (times.empty())
        return std::string(11, ' ');
    std::ranges::sort(times);
    return fmt::format("{:5.1f} {:5.1f}", times[times.size() / 2], times[times.size() * 9 / 10]);
}

/// Types a digit into a constant of the program, so that each version is new to every cache.
std::vector<double> keystrokeTimes(MainWindow& window, const QString& constant)
{
    auto* editor = window.findChild<ProgramEditor*>();
    editor->find(constant);
    editor->moveCursor(QTextCursor::Right);
    untilPainted(window, [&] { editor->insertPlainText("."); });
    std::vector<double> times(12);
    for (double& time : times) {
        QKeyEvent key(QEvent::KeyPress, Qt::Key_1, {}, "1");
        time = millisecondsOf(
            [&] { untilPainted(window, [&] { QApplication::sendEvent(editor, &key); }); });
    }
    return times;
}

/// From a move of the pointer to the painted outlines and the proof's verdict on the card.
std::vector<double> dragTimes(MainWindow& window)
{
    const auto isHandle = [](const QWidget* widget) {
        return widget->isVisible() && widget->accessibleName().startsWith("Corner of the tile");
    };
    QEventLoop loop;
    QTimer limit;
    QObject::connect(&limit, &QTimer::timeout, &loop, &QEventLoop::quit);
    limit.start(1000); // The handles are found in the background.
    loop.exec();
    const QList<QWidget*> widgets = window.findChildren<QWidget*>();
    const auto handle = std::ranges::find_if(widgets, isHandle);
    if (handle == widgets.end())
        return {};
    for (const GestureSession* session : window.findChildren<GestureSession*>())
        QObject::connect(session, &GestureSession::judged, &loop, &QEventLoop::quit);
    const auto send = [&](QEvent::Type type, Qt::MouseButton button, const QPointF& point) {
        QMouseEvent event(type, point, (*handle)->mapToGlobal(point), button, Qt::LeftButton, {});
        QApplication::sendEvent(*handle, &event);
        limit.start();
        loop.exec();
        QApplication::sendPostedEvents(&window, QEvent::UpdateRequest);
    };
    send(QEvent::MouseButtonPress, Qt::LeftButton, {});
    std::vector<double> times(20);
    for (std::size_t move = 0; move < times.size(); ++move) {
        const qreal pixels = move % 2 == 0 ? -30 : 30;
        times[move] =
            millisecondsOf([&] { send(QEvent::MouseMove, Qt::NoButton, {pixels, pixels}); });
    }
    QKeyEvent escape(QEvent::KeyPress, Qt::Key_Escape, {});
    QApplication::sendEvent(*handle, &escape);
    return times;
}

/// `constant` is a piece of the program that ends in a whole number, or empty.
void timeExample(const char* name, Scale scale, std::optional<std::int64_t> size,
                 const QString& constant = {})
{
    MainWindow window;
    window.resize(1920, 1080);
    window.open(name);
    Document& document = window.document();
    if (size)
        document.setParameter("N", *size, scale);
    document.setScale(scale);
    window.show();
    untilPainted(window, [] {});
    untilPainted(window, [&] { document.player().seek(document.player().length() / 3); });

    // The charts of a large problem are still being counted meanwhile, as they would be in use.
    std::vector<double> frames(60);
    for (double& time : frames)
        time = millisecondsOf([&] { untilPainted(window, [&] { document.player().step(1); }); });
    std::vector<double> paints(30);
    for (double& time : paints)
        time = millisecondsOf([&] { window.repaint(); });
    const std::vector<double> drags = dragTimes(window);
    std::vector<double> ticks(20);
    SizeSlider* slider = window.findChildren<SizeSlider*>().back();
    const int first = slider->value();
    for (int tick = 0; tick < std::ssize(ticks); ++tick)
        ticks[tick] = millisecondsOf([&] {
            untilPainted(
                window, [&] { slider->setValue(first + (first < 2 ? 1 : -1) * ((tick + 1) % 3)); });
        });
    fmt::print("{:<28} {:<8} {}   {}   {}   {}   {}\n", name,
               scale == Scale::Real ? "real" : "watched", spreadOf(paints), spreadOf(frames),
               spreadOf(drags), spreadOf(ticks),
               constant.isEmpty() ? "" : spreadOf(keystrokeTimes(window, constant)));
}

void windowSpeed()
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    std::string name = "tilescope-window-bench";
    std::array arguments{name.data()};
    int count = 1;
    const QApplication application(count, arguments.data());
    applyTheme(Theme::light());
    fmt::print("Milliseconds at 1920x1080, median and 9th decile. Matrices are 4096 wide at the "
               "real scale.\n"
               "{:<37} {:>11}   {:>11}   {:>11}   {:>11}   {:>11}\n",
               "", "paint", "next step", "corner drag", "slider tick", "keystroke");
    timeExample("matmul-tiled", Scale::Watched, {});
    timeExample("matmul-tiled", Scale::Real, 4096);
    timeExample("stencil", Scale::Real, 4096);
    timeExample("false-sharing", Scale::Watched, {});
    timeExample("weight-stationary", Scale::Watched, {});
    timeExample("matmul-cuda", Scale::Watched, {});
    timeExample("matmul-cuda", Scale::Real, 4096);
    timeExample("kernel-matmul", Scale::Watched, {}, "float sum = 0");
    timeExample("kernel-matmul", Scale::Real, 4096, "float sum = 0");
}

TILESCOPE_BENCHMARK("window", windowSpeed)

} // namespace
} // namespace tilescope
