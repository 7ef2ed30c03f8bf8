#include "app/window/application.h"

#include "app/document/player.h"
#include "app/window/computer_dialog.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/notice.h"
#include "app/window/screen_fit.h"
#include "core/experiment/examples.h"

#include <QApplication>

namespace tilescope::inline window {

int runWindow(const std::string& file)
{
    std::string name = "tilescope";
    std::array arguments{name.data()};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setDesktopFileName("tilescope");
    QApplication::setWindowIcon(QIcon::fromTheme("tilescope"));
    applyTheme(preferredTheme());

    auto window = std::make_unique<MainWindow>();
    restoreComputer(window->document().runs());
    // Open the example first, so that it is still there if the file fails to open.
    window->open(QString::fromStdString(examples().front().name));
    window->document().player().setPlaying(true);
    if (!file.empty())
        window->open(QString::fromStdString(file));
    window->findChild<FileActions*>()->recover(QString::fromStdString(file));
    window->restoreLayout();
    fitToScreen(*window);
    window->show();

    QObject::connect(&WorkerPool::ofThisProgram(), &WorkerPool::ranOutOfMemory, &application, [&] {
        window->findChild<Notice*>()->tell(
            missing(msg("There is not enough memory for this."), msg("Try smaller sizes."))
                .value());
    });

    // Widgets get their text when they are created, so another language needs a new window.
    constexpr int kNewLanguage = -1;
    for (;;) {
        QObject::connect(window.get(), &MainWindow::languageChanged,
                         [] { QApplication::exit(kNewLanguage); });
        if (const int status = QApplication::exec(); status != kNewLanguage)
            return status;
        auto next = std::make_unique<MainWindow>();
        next->continueFrom(*window);
        next->show();
        window = std::move(next);
    }
}

} // namespace tilescope::inline window
