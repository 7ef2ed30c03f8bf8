#pragma once

#include "app/document/document.h"
#include "app/widgets/message_label.h"
#include "core/model/accelerator/dataflow.h"

#include <QWidget>
#include <map>

class QPushButton;

namespace tilescope::inline editor {

class BandedNest;

/// The scheduled nest, banded by memory level, under the name of its dataflow and a button for
/// each other one. It hides itself unless the machine is an accelerator.
class DataflowPanel : public QWidget {
    Q_OBJECT
public:
    explicit DataflowPanel(Document& document, QWidget* parent = nullptr);

    /// Writes every transfer as CSV in the background, and says in the panel how that went.
    void exportTransfers(const QString& path);

private:
    void refresh();
    void choose(Dataflow dataflow);
    void showProblem(const Diagnostic& problem);

    Document& m_document;
    MessageLabel* m_sentence;
    MessageLabel* m_remark;
    BandedNest* m_nest;
    std::map<Dataflow, QPushButton*> m_buttons;
    Worker* m_mapper;
    Worker* m_writer;
};

} // namespace tilescope::inline editor
