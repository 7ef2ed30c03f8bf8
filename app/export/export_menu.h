#pragma once

#include "app/pages/page.h"

class QMenu;

namespace tilescope::inline exporting {

/// Adds what can be exported of a page, the window around it, and the report on its document.
/// `name` is offered for the page's files.
void addViewExports(QMenu& menu, Page& page, const QString& name, const QString& label,
                    Document& document);

} // namespace tilescope::inline exporting
