#include "app/editor/pointer_targets.h"

#include "core/ir/walk.h"

#include <QRegularExpression>
#include <set>

namespace tilescope::inline editor {

PointerTargets pointerTargetsOf(const Study& study)
{
    static const QRegularExpression access(R"(^(?:\*\s*([A-Za-z_]\w*)$|([A-Za-z_]\w*)\s*\[))");
    const Nest& nest = *study.original;
    const QStringList lines = QString::fromStdString(study.experiment.program).split('\n');
    std::set<std::tuple<int, int, int, ArrayId>> references;
    forEachExpr(nest.body, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference && !expr.operands.empty() &&
            expr.span.text == Span::Text::Program)
            references.emplace(expr.span.line, expr.span.column, expr.span.length, expr.array);
    });
    std::map<std::string, std::set<std::string>> arraysByName;
    for (const auto& [line, column, length, array] : references) {
        const QRegularExpressionMatch found =
            access.match(lines.value(line - 1).mid(column - 1, length));
        if (found.hasMatch())
            arraysByName[found.captured(found.lastCapturedIndex()).toStdString()].insert(
                nest.arrays[array].name);
    }
    PointerTargets targets;
    for (const auto& [name, arrays] : arraysByName)
        if (arrays.size() == 1 && !nest.findArray(name))
            targets[name] = *arrays.begin();
    return targets;
}

} // namespace tilescope::inline editor
