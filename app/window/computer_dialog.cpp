#include "app/window/computer_dialog.h"

#include "app/widgets/style_sheet.h"
#include "kernels/runner/client/measure.h"

#include "app/widgets/settings.h"
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace tilescope::inline window {
namespace {

constexpr const char* kViaKey = "via";

} // namespace

ComputerDialog::ComputerDialog(Runs& runs, QWidget* parent)
    : QDialog(parent),
      m_runs(runs),
      m_worker(new Worker(this)),
      m_via(new QLineEdit(QString::fromStdString(runs.options().via))),
      m_headline(new MessageLabel),
      m_detail(new MessageLabel({.pixels = kSmallPx, .colour = &Theme::muted})),
      m_items(new QGridLayout)
{
    setWindowTitle(tr("Where kernels run"));
    resize(720, 620);

    m_via->setAccessibleName(tr("Run through"));
    m_via->setPlaceholderText(tr("This computer"));
    auto* checkButton = new QPushButton(tr("Check"));
    auto* choice = new QHBoxLayout;
    choice->addWidget(new QLabel(m_via->accessibleName()));
    choice->addWidget(m_via, 1);
    choice->addWidget(checkButton);
    auto* help = new MessageLabel({.pixels = kSmallPx, .colour = &Theme::muted});
    help->setMessage(msg("To use another computer, type a command such as %1 or %2. It must log in "
                         "without asking, and find %3 there. A change forgets the speeds measured "
                         "so far.",
                         code("ssh lab-gpu"), code("srun --gres=gpu:1"), code("tilescope-runner")));

    auto* card = styled("card", new QFrame);
    auto* findings = new QVBoxLayout(card);
    findings->setContentsMargins(18, 14, 18, 14);
    findings->addWidget(m_headline);
    findings->addWidget(m_detail);
    findings->addSpacing(8);
    findings->addLayout(m_items);
    findings->addStretch();
    m_items->setColumnStretch(2, 1);
    m_items->setHorizontalSpacing(18);
    m_items->setVerticalSpacing(9);
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(card);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    checkButton->setAutoDefault(false);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 20, 20, 16);
    column->setSpacing(10);
    column->addLayout(choice);
    column->addWidget(help);
    column->addWidget(scroller, 1);
    column->addWidget(buttons);

    connect(checkButton, &QPushButton::clicked, this, &ComputerDialog::check);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // Clear the findings, or they would seem to be about a computer that was not checked.
    connect(m_via, &QLineEdit::textEdited, this, [this] {
        m_worker->cancel();
        showWords(msg("Not checked yet."), msg("Press **Check** to see what that computer has."));
    });
    check();
}

void ComputerDialog::accept()
{
    m_runs.setOption(&RunOptions::via, via());
    userSettings().setValue(kViaKey, QString::fromStdString(via()));
    QDialog::accept();
}

std::string ComputerDialog::via() const
{
    return m_via->text().trimmed().toStdString();
}

void ComputerDialog::check()
{
    showWords(msg("Looking…"), {});
    m_worker->run([via = via()](const Progress& progress) { return runDiagnostics(via, progress); },
                  [this](const Result<Diagnostics>& diagnostics) {
                      if (!diagnostics) {
                          showWords(diagnostics.error().message, diagnostics.error().hint, true);
                          return;
                      }
                      showWords(diagnostics->headline, diagnostics->computer,
                                !diagnostics->runsCpu);
                      showItems(diagnostics->items);
                  });
}

void ComputerDialog::showWords(const Message& headline, const Message& detail, bool isProblem)
{
    m_headline->setTextStyle({.pixels = kTitlePx,
                              .weight = QFont::DemiBold,
                              .colour = isProblem ? &Theme::refusal : &Theme::ink});
    m_headline->setMessage(headline);
    m_detail->setMessage(detail);
    while (m_items->count() > 0)
        delete m_items->itemAt(0)->widget();
}

void ComputerDialog::showItems(const std::vector<Diagnostics::Item>& items)
{
    for (int row = 0; const Diagnostics::Item& item : items) {
        auto* finding = new MessageLabel({.colour = item.isFound ? &Theme::ink : &Theme::muted});
        finding->setMessage(item.finding());
        auto* name = styled("heading", new QLabel(translated(item.name)));
        auto* state = new QLabel((item.isFound ? "✓ " : "– ") + translated(item.state()));
        for (QLabel* label : {name, state})
            label->setAlignment(Qt::AlignTop);
        m_items->addWidget(name, row, 0);
        m_items->addWidget(state, row, 1);
        m_items->addWidget(finding, row++, 2);
    }
}

void restoreComputer(Runs& runs)
{
    runs.setOption(&RunOptions::via, userSettings().value(kViaKey).toString().toStdString());
}

} // namespace tilescope::inline window
