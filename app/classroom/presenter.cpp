#include "app/classroom/presenter.h"

#include <QApplication>
#include <QGraphicsProxyWidget>
#include <QKeyEvent>
#include <QLineEdit>

namespace tilescope::inline classroom {

Presenter::Presenter(QWidget& content, QWidget* parent) : QGraphicsView(parent)
{
    setScene(new QGraphicsScene(this));
    // Menus and dialogs stay real windows, which keep to the screen.
    content.setWindowFlag(Qt::BypassGraphicsProxyWidget);
    m_proxy = scene()->addWidget(&content);
    m_proxy->setPos(0, 0);
    content.show();
    qApp->installEventFilter(this);
    setFrameShape(QFrame::NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHints(QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
}

Presenter::~Presenter()
{
    m_proxy->widget()->hide();
    m_proxy->setWidget(nullptr);
}

/// A combo box that is in a scene does not keep its list on the screen by itself.
bool Presenter::eventFilter(QObject* watched, QEvent* event)
{
    auto* popup = event->type() == QEvent::Show ? qobject_cast<QWidget*>(watched) : nullptr;
    if (popup != nullptr && popup->windowType() == Qt::Popup)
        popup->move(popup->x(),
                    std::min(popup->y(), mapToGlobal(rect().bottomLeft()).y() - popup->height()));
    return QGraphicsView::eventFilter(watched, event);
}

/// B and the full stop blank the screen, unless they are typed into a field.
void Presenter::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        emit dismissed();
        return;
    }
    const QWidget* focus = m_proxy->widget()->focusWidget();
    const auto* field = qobject_cast<const QLineEdit*>(focus);
    const bool isTyping = field != nullptr
                              ? !field->text().isEmpty()
                              : focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled);
    if (isTyping || (event->key() != Qt::Key_B && event->key() != Qt::Key_Period)) {
        QGraphicsView::keyPressEvent(event);
        return;
    }
    setForegroundBrush(foregroundBrush() == Qt::NoBrush ? QBrush(Qt::black) : QBrush());
}

void Presenter::setLeastWidth(int pixels)
{
    if (std::exchange(m_leastWidth, pixels) != pixels)
        magnify();
}

void Presenter::resizeEvent(QResizeEvent*)
{
    magnify();
}

void Presenter::magnify()
{
    // The smallest size at which every view still shows in full.
    const QSizeF least(std::max(1280, m_leastWidth), 690);
    const qreal scale = std::max(1.0, std::min(width() / least.width(), height() / least.height()));
    setTransform(QTransform::fromScale(scale, scale));
    m_proxy->resize(QSizeF(size()) / scale);
    setSceneRect(m_proxy->geometry());
}

} // namespace tilescope::inline classroom
