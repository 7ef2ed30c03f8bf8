#pragma once

#include "app/widgets/theme.h"

#include <QWidget>

namespace tilescope::inline classroom {

/// A lesson's SVG picture, as large as fits. The light theme's colours in it follow the theme.
class PictureView : public QWidget {
    Q_OBJECT
public:
    void setPicture(const std::string& svg);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_svg;
};

} // namespace tilescope::inline classroom
