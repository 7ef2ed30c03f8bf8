#include "core/import/assignments.h"

namespace tilescope::c {
namespace {

using Kind = Assignment::Kind;

/// The `x` of `*x` or `&x`.
std::optional<CXCursor> variableAfter(const Unit& unit, std::string_view sign, CXCursor expression)
{
    const CXCursor operation = bare(expression);
    if (operation.kind != CXCursor_UnaryOperator || unit.operatorOf(operation) != sign)
        return std::nullopt;
    return variableIn(childrenOf(operation).front());
}

struct AssignmentSurvey {
    struct Loan {
        std::string variable;
        std::string pointer;
        Extent call;
    };

    const Unit& unit;
    Assignments direct;
    Assignments throughPointers;
    std::vector<Loan> loans;

    void addCall(CXCursor call)
    {
        const Cursors parameters =
            argumentsOf(clang_getCursorDefinition(clang_getCursorReferenced(call)));
        const Cursors arguments = argumentsOf(call);
        for (std::size_t at = 0; at < std::min(parameters.size(), arguments.size()); ++at) {
            direct[idOf(parameters[at])].push_back({Kind::Argument, arguments[at], extentOf(call)});
            if (const auto lent = variableAfter(unit, "&", arguments[at]))
                loans.push_back({idOf(*lent), idOf(parameters[at]), extentOf(call)});
        }
    }

    void addOperation(CXCursor operation)
    {
        const std::string sign = unit.operatorOf(operation);
        if (sign != "=" && sign != "++" && sign != "--" &&
            operation.kind != CXCursor_CompoundAssignOperator)
            return;
        const Cursors operands = childrenOf(operation);
        const Assignment assignment{sign == "=" ? Kind::Value : Kind::Change, operands.back(),
                                    extentOf(operation)};
        if (const auto variable = variableIn(operands.front()))
            direct[idOf(*variable)].push_back(assignment);
        else if (const auto pointer = variableAfter(unit, "*", operands.front()))
            throughPointers[idOf(*pointer)].push_back(assignment);
    }

    void add(CXCursor code)
    {
        if (code.kind == CXCursor_VarDecl) {
            const CXCursor value = clang_Cursor_getVarDeclInitializer(code);
            if (clang_Cursor_isNull(value) == 0)
                direct[idOf(code)].push_back({Kind::Value, value, extentOf(code)});
        } else if (code.kind == CXCursor_CallExpr) {
            addCall(code);
        } else if (code.kind == CXCursor_UnaryOperator || code.kind == CXCursor_BinaryOperator ||
                   code.kind == CXCursor_CompoundAssignOperator) {
            addOperation(code);
        }
    }
};

} // namespace

Assignments assignmentsIn(const Unit& unit)
{
    AssignmentSurvey survey{unit};
    for (const CXCursor& top : unit.topLevel())
        forEachIn(top, [&](CXCursor code) { survey.add(code); });
    for (const AssignmentSurvey::Loan& loan : survey.loans)
        for (const Assignment& assignment : survey.throughPointers[loan.pointer])
            survey.direct[loan.variable].push_back({assignment.kind, assignment.value, loan.call});
    return std::move(survey.direct);
}

} // namespace tilescope::c
