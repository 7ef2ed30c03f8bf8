#include "core/figures/references.h"

#include "core/analysis/address_trace.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"

#include <fmt/format.h>
#include <set>

namespace tilescope::inline figures {
namespace {

std::map<ReferenceId, ReferenceLabel> traceLabels(const RecordedAccesses& accesses)
{
    std::map<ReferenceId, ReferenceLabel> labels;
    for (ReferenceId id = 0; id < std::ssize(accesses.countsByReference()); ++id) {
        const std::string& region = accesses.trace().regions()[id / 2].name;
        if (accesses.countsByReference()[id] > 0)
            labels[id] = {(id % 2 == 0 ? "load " : "store ") + region, region};
    }
    return labels;
}

} // namespace

std::map<ReferenceId, ReferenceLabel> referenceLabels(const Study& study)
{
    if (study.trace)
        return traceLabels(*study.trace);
    std::map<ReferenceId, std::string> written;
    const Printer plain(*study.original);
    forEachExpr(study.original->body, [&](const Expr& part) {
        if (part.kind == Expr::Kind::Reference)
            written[part.reference] = plain.text(part);
    });
    const Nest& nest = study.nest();
    const Printer scheduled(nest);
    std::map<ReferenceId, ReferenceLabel> labels;
    forEachExpr(nest.body, [&](const Expr& part) {
        if (part.kind != Expr::Kind::Reference || nest.arrays[part.array].space == Space::Register)
            return;
        const ArrayId array = nest.originalOf(part.array);
        const bool isOwn = array == part.array && written.contains(part.reference);
        labels[part.reference] = {isOwn ? written[part.reference] : scheduled.text(part),
                                  nest.arrays[array].name};
    });
    std::map<std::string, std::map<std::string, std::set<ReferenceId>>> byTextAndStatement;
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        for (const Expr* side : {&statement.target, &statement.value})
            forEachPart(*side, [&](const Expr& part) {
                if (part.kind == Expr::Kind::Reference && labels.contains(part.reference))
                    byTextAndStatement[labels[part.reference].text][statement.name].insert(
                        part.reference);
            });
    });
    for (const auto& [text, statements] : byTextAndStatement)
        for (const auto& [name, ids] : statements)
            for (const ReferenceId id : ids)
                if (statements.size() > 1 && !name.empty())
                    labels[id].text = fmt::format("{}: {}", name, text);
    return labels;
}

} // namespace tilescope::inline figures
