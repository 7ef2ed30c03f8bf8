#include "core/model/gpu/scope.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr int kWidestAccessBytes = 16;

bool isMultipleOf(const Index& index, std::int64_t divisor)
{
    return floorMod(index, divisor) == Index(0);
}

/// In a vector loop, one wide access does the work of several iterations if their elements are
/// adjacent and aligned, and if the same lanes are active in all of them.
void widen(Instruction& request)
{
    const Counter& counter = request.counters.back();
    if (!counter.loop || counter.loop->mode != Loop::Mode::Vector || request.dependsOnData ||
        request.guard.uses(counter.variable))
        return;
    const Index iteration = Index::variable(counter.variable);
    const Index start = request.address - iteration * request.bytesPerLane;
    if (start.uses(counter.variable))
        return;
    for (int count = kWidestAccessBytes / request.bytesPerLane; count > 1; count /= 2) {
        if (counter.trips % count == 0 && isMultipleOf(start, count * request.bytesPerLane)) {
            request.guard = both(request.guard, isZero(floorMod(iteration, count)));
            request.bytesPerLane *= count;
            return;
        }
    }
}

class Emitter {
public:
    explicit Emitter(const WarpProgram& program) : m_program(program) {}

    std::vector<Instruction> instructions;

    void add(Instruction::Kind kind, const WarpScope& scope)
    {
        instructions.push_back(scope.model);
        instructions.back().kind = kind;
    }

    void addAccess(const Access& access, const WarpScope& around)
    {
        std::optional<WarpScope> guarded;
        for (const auto& [condition, holds] : access.conditions)
            guarded = (guarded ? *guarded : around).where(*condition, holds);
        addRequest(access.isWrite ? Instruction::Kind::Store : Instruction::Kind::Load,
                   *access.reference, guarded ? *guarded : around);
    }

    void addRequest(Instruction::Kind kind, const Expr& reference, const WarpScope& scope)
    {
        const Space space = m_program.nest->arrays[reference.array].space;
        if (space == Space::Register || scope.kernel->owns(reference.array))
            return;
        const int elements = scope.model.statement ? scope.model.statement->elementsPerRequest : 1;
        if (elements == 0)
            return;
        add(kind, scope);
        Instruction& request = instructions.back();
        request.reference = &reference;
        request.isShared = space == Space::Shared;
        request.bytesPerLane = sizeBytes(reference.type) * elements;
        if (!hasAffineSubscripts(reference)) {
            request.dependsOnData = true;
            return;
        }
        request.address = scope.lowered(m_program.addresses.addressOf(reference));
        for (const Expr& subscript : reference.operands)
            request.subscripts.push_back(scope.lowered(subscript.index));
        widen(request);
    }

private:
    const WarpProgram& m_program;
};

WarpScope scopeOf(const Statement& statement, WarpScope scope)
{
    scope.model.statement = &statement;
    for (const Index& variable : statement.origin)
        scope.model.origin.push_back(scope.lowered(variable));
    for (const LoopPlacement& spare : scope.kernel->spareCoordinates(statement, scope.model.loops))
        scope = scope.where(isZero(scope.iterationOf(spare)));
    return scope;
}

/// The statement's scope, with other values for the variables of the product's loops.
WarpScope scopeOf(const WarpProduct& warp, const WarpScope& around,
                  const std::function<Index(LoopId)>& variables)
{
    WarpScope scope = around;
    for (const Loop* loop : warp.loops)
        scope.values[loop->id] = around.lowered(variables(loop->id));
    return scopeOf(*warp.product.statement, scope);
}

bool hasArithmetic(const Statement& statement)
{
    bool found = statement.op != Operator::None;
    for (const Expr* side : {&statement.target, &statement.value})
        forEachPart(*side, [&](const Expr& part) {
            found = found || (part.kind != Expr::Kind::Reference && !part.operands.empty());
        });
    return found;
}

std::vector<Instruction> statementInstructions(const Site& site, const WarpScope& around,
                                               const WarpProgram& program)
{
    const Statement& statement = *site.statement;
    const WarpScope scope = scopeOf(statement, around);
    Emitter emitter(program);
    for (const SiteAccess& access : site.accesses) {
        if (access.isWrite && access.reference == &statement.target && hasArithmetic(statement))
            emitter.add(Instruction::Kind::Arithmetic, scope);
        emitter.addAccess(access, scope);
    }
    // Setting a register takes an instruction too.
    if (emitter.instructions.empty() && statement.role != Statement::Role::Prefetch &&
        statement.elementsPerRequest > 0)
        emitter.add(Instruction::Kind::Arithmetic, scope);
    return emitter.instructions;
}

std::vector<Instruction> testInstructions(const Site& site, const WarpScope& around,
                                          const WarpProgram& program)
{
    const If& branch = *site.branch;
    WarpScope scope = around;
    scope.model.branch = &branch;
    Emitter emitter(program);
    for (const SiteAccess& access : site.accesses)
        emitter.addAccess(access, scope);
    emitter.add(Instruction::Kind::Branch, scope);
    Instruction& test = emitter.instructions.back();
    if (!isAffine(branch.condition)) {
        test.dependsOnData = true;
        return emitter.instructions;
    }
    test.test =
        conditionOf(branch.condition, [&](const Index& index) { return scope.lowered(index); });
    // Only a test on which the lanes may diverge gets a position of its own.
    if (!test.test.uses(kLaneVariable))
        emitter.instructions.pop_back();
    return emitter.instructions;
}

} // namespace

Index WarpScope::lowered(const Index& index) const
{
    return simplified(index.substituted([this](LoopId loop) { return values[loop]; }), box);
}

Index WarpScope::thread() const
{
    return Index::variable(kWarpVariable) * box[kLaneVariable].size() +
           Index::variable(kLaneVariable);
}

Index WarpScope::iterationOf(const LoopPlacement& placement) const
{
    Index coordinate = Index::variable(kBlockVariable + placement.axis);
    if (!placement.isBlock) {
        const Dim3& size = kernel->block;
        coordinate = thread();
        for (int axis = 0; axis < placement.axis; ++axis)
            coordinate = floorDiv(coordinate, size[axis]);
        // On the slowest axis, lanes past the last thread are masked off anyway.
        if (std::any_of(size.begin() + placement.axis + 1, size.end(),
                        [](std::int64_t threads) { return threads > 1; }) ||
            size[placement.axis] == 1)
            coordinate = floorMod(coordinate, size[placement.axis]);
    }
    const Index number = floorDiv(coordinate, placement.stride);
    return simplified(placement.wraps ? floorMod(number, placement.extent) : number, box);
}

WarpScope WarpScope::inside(const Loop& loop, const Index& iteration) const
{
    const Index value = lowered(loop.first()) + iteration * loop.step;
    WarpScope inner = where(
        notNegative(loop.step > 0 ? lowered(loop.upper) - 1 - value : value - lowered(loop.lower)));
    inner.values[loop.id] = value;
    inner.model.loops.push_back(&loop);
    return inner;
}

WarpScope WarpScope::where(const Expr& condition, bool isTrue) const
{
    if (isAffine(condition)) {
        const Condition test =
            conditionOf(condition, [this](const Index& index) { return lowered(index); });
        return where(isTrue ? test : negated(test));
    }
    WarpScope inner = *this;
    inner.model.dependsOnData = true;
    return inner;
}

WarpScope WarpScope::where(const Condition& condition) const
{
    WarpScope inner = *this;
    if (condition.verdictOver(box) != Condition::Verdict::Always)
        inner.model.guard = both(model.guard, condition);
    return inner;
}

std::vector<Instruction> instructionsOf(const Site& site, const WarpScope& scope,
                                        const WarpProgram& program)
{
    return site.statement ? statementInstructions(site, scope, program)
                          : testInstructions(site, scope, program);
}

std::vector<Instruction> fragmentLoadsOf(const WarpProduct& warp, int factor,
                                         const WarpScope& scope, const WarpProgram& program)
{
    using enum WarpProduct::LoopRole;
    const Expr& reference = *warp.product.factors[factor];
    const Index fragment = warp.variable(factor == 0 ? M : N);
    const int perWord = 4 / warp.factorBytes();
    const auto layout = warp.fragmentsOf(factor, *program.nest, program.addresses);
    const int loads = layout == WarpProduct::Fragments::Scattered ? perWord : 1;
    Emitter emitter(program);
    for (int part = 0; part < 2 * loads; ++part) {
        const Index depth = warp.variable(K) + part / loads * 4 * perWord + part % loads;
        const Index along = warp.variable(T) * perWord;
        const auto variables =
            layout == WarpProduct::Fragments::AlongSide
                ? warp.variablesAt(factor, fragment, along, depth + warp.variable(G))
                : warp.variablesAt(factor, fragment, warp.variable(G), depth + along);
        emitter.addRequest(Instruction::Kind::Load, reference, scopeOf(warp, scope, variables));
    }
    for (Instruction& load : emitter.instructions)
        load.bytesPerLane = 4 / loads;
    return emitter.instructions;
}

std::vector<Instruction> tensorInstructionsOf(const WarpProduct& warp, const WarpScope& scope,
                                              const WarpProgram& program)
{
    using Action = Instruction::Kind;
    Emitter emitter(program);
    for (const Action action : {Action::Load, Action::Store}) {
        if (action == Action::Store)
            emitter.add(Action::Arithmetic, scopeOf(warp, scope, warp.variablesOfSum(0)));
        for (int sum = 0; sum < 4; ++sum)
            emitter.addRequest(action, warp.product.statement->target,
                               scopeOf(warp, scope, warp.variablesOfSum(sum)));
    }
    return emitter.instructions;
}

} // namespace tilescope::inline model::inline gpu
