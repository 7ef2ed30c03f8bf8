#include "app/window/source_bar.h"

#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace tilescope::inline window {

SourceBar::SourceBar(SourceFile& source, QWidget* parent)
    : QFrame(parent),
      m_source(source),
      m_name(new QLabel),
      m_kernels(newFittingBox("kernels", tr("The file's kernels"))),
      m_state(styled("muted", new QLabel)),
      m_reload(styled("small", new QPushButton(tr("Load it"))))
{
    styled("pane", this);
    m_name->setTextFormat(Qt::PlainText);
    m_state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_reload->setToolTip(tr("Undo brings your edits back"));
    rowIn(this, 10, {24, 5, 24, 5}, {m_name, m_kernels, {m_state, 1}, m_reload});
    connect(m_kernels, &QComboBox::textActivated, &source, &SourceFile::pick);
    connect(m_reload, &QPushButton::clicked, &source, &SourceFile::reload);
    connect(&source, &SourceFile::changed, this, &SourceBar::refresh);
    refresh();
}

void SourceBar::refresh()
{
    QStringList kernels;
    for (const std::string& kernel : m_source.kernels())
        kernels.push_back(QString::fromStdString(kernel));
    const QString kernel = QString::fromStdString(m_source.kernel());
    if (!kernel.isEmpty() && !kernels.contains(kernel))
        kernels.prepend(kernel);
    m_kernels->clear();
    m_kernels->addItems(kernels);
    m_kernels->setCurrentIndex(static_cast<int>(kernels.indexOf(kernel)));
    m_kernels->setVisible(!kernels.isEmpty());
    const QString file = QFileInfo(m_source.path()).fileName();
    m_name->setText(kernels.isEmpty() ? file : tr("Kernel in %1:").arg(file));
    m_state->setText(
        m_source.isWaiting()
            ? tr("The file has changed. Loading it replaces your edits to the program.")
            : tr("It is loaded again whenever the file changes."));
    m_reload->setVisible(m_source.isWaiting());
    setVisible(!m_source.path().isEmpty());
}

} // namespace tilescope::inline window
