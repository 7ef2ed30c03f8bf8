#pragma once

#include "app/cli/command_line.h"
#include "tests/files/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <sstream>

namespace tilescope {

/// What a user sees of one command.
struct Session {
    int status = 0;
    QString out;
    QString err;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

inline Session typed(std::vector<std::string> arguments, const OpenWindow& openWindow = {})
{
    std::ostringstream out;
    std::ostringstream err;
    Terminal terminal(out, err);
    const int status = runCommandLine(std::move(arguments), terminal, openWindow);
    return {status, QString::fromStdString(out.str()), QString::fromStdString(err.str())};
}

} // namespace tilescope
