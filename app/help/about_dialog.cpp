#include "app/help/about_dialog.h"

#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"

#include <QPushButton>

namespace tilescope::inline help {

AboutDialog::AboutDialog(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("About Tilescope"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* close = new QPushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::close);
    stackIn(
        this, 12, {28, 24, 28, 20},
        {newLabel(verbatim("Tilescope " TILESCOPE_VERSION), {kHeadlinePx, QFont::DemiBold}),
         newLabel(msg("Tilescope teaches loop optimisation. It checks each change to your loops, "
                      "shows how their data moves, and runs them on your CPU or GPU.")),
         newLabel(msg("It is free software under the GNU General Public License, version 3 or "
                      "later, and comes with no warranty. This copy runs on Qt %1.",
                      qVersion()),
                  kNoteStyle),
         nullptr,
         {close, 0, Qt::AlignRight}});
    constexpr int kWidthPx = 460;
    resize(kWidthPx, heightOf(*this, kWidthPx));
}

} // namespace tilescope::inline help
