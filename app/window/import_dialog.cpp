#include "app/window/import_dialog.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>

namespace tilescope::inline window {
namespace {

/// The words of a field, without the compiler's flag that people type before each out of habit.
std::vector<std::string> wordsWithout(const QString& flag, const QLineEdit& field)
{
    std::vector<std::string> words;
    for (const QString& word : QProcess::splitCommand(field.text()))
        if (word != flag)
            words.push_back((word.startsWith(flag) ? word.mid(flag.size()) : word).toStdString());
    return words;
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent)
    : QDialog(parent),
      m_path(new QLineEdit),
      m_macros(new QLineEdit),
      m_folders(new QLineEdit),
      m_function(new QLineEdit),
      m_launch(new QLineEdit)
{
    setWindowTitle(tr("Open a C file"));
    setMinimumWidth(560);
    auto* form = new QFormLayout(this);
    const auto addField = [form](const QString& label, QLineEdit* field, const QString& hint) {
        field->setAccessibleName(label);
        field->setPlaceholderText(hint);
        form->addRow(label, field);
    };
    addField(tr("C file"), m_path, {});
    addField(tr("Macros"), m_macros, "N=512 SMALL_DATASET");
    addField(tr("Header folders"), m_folders, tr("Put quotes around a path with spaces"));
    addField(tr("Function"), m_function, tr("Found by itself if left empty"));
    addField(tr("CUDA launch"), m_launch, "add<<<4, 256>>>(X, Y, 1000)");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    QPushButton* browse = buttons->addButton(tr("Find the file…"), QDialogButtonBox::ActionRole);
    buttons->button(QDialogButtonBox::Open)->setDefault(true);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getOpenFileName(
            this, {}, path(),
            tr("C, C++ and CUDA files (*.c *.cpp *.cc *.cxx *.cu *.h *.hpp *.cuh)"));
        if (!chosen.isEmpty())
            m_path->setText(chosen);
    });
}

QString ImportDialog::path() const
{
    return m_path->text();
}

ImportOptions ImportDialog::options() const
{
    return {.defines = wordsWithout("-D", *m_macros),
            .includeFolders = wordsWithout("-I", *m_folders),
            .function = m_function->text().trimmed().toStdString(),
            .launch = m_launch->text().trimmed().toStdString()};
}

} // namespace tilescope::inline window
