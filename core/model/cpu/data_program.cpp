#include "core/model/cpu/data_program.h"

#include "core/analysis/sites.h"
#include "core/ir/control_flow.h"
#include "core/ir/math_functions.h"
#include "core/ir/rewriting.h"
#include "core/model/cpu/expression_compiler.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

/// Whether the node sets the scalar without reading it, so that its earlier value does not matter.
bool overwritesScalar(const Node& node, ArrayId scalar)
{
    const auto* statement = node.as<Statement>();
    return statement != nullptr && statement->target.array == scalar &&
           !statement->chainsOldValue &&
           std::ranges::none_of(accessesOf(*statement), [&](const Access& access) {
               return !access.isWrite && access.reference->array == scalar;
           });
}

class AccessCompiler : ExpressionCompiler {
public:
    AccessCompiler(const SiteTable& sites, const Plan& plan, std::set<ArrayId>& needed)
        : ExpressionCompiler(sites.nest(), plan, needed), m_sites(sites)
    {
        m_program.siteCounters.resize(sites.all().size());
        m_program.loops.resize(m_nest.loopCount);
    }

    DataProgram compile() &&
    {
        emit({.code = Code::Jump, .target = DataProgram::kFailure + 1});
        emit({.code = Code::Fail});
        compile(m_nest.body);
        patchJumps(m_exits);
        emit({.code = Code::Finish});
        // A loop's starts are complete only after its whole body.
        for (DataProgram::CallSite& call : m_program.calls)
            for (const LoopId loop : call.loops)
                for (const DataProgram::Start& start : m_program.starts[loop])
                    call.registers.push_back(start.result);
        return std::move(m_program);
    }

private:
    /// A loop around the code that is being compiled.
    struct Scope {
        const Loop* loop = nullptr;
        bool isFunction = false;
        int trips = 0;               ///< The register of the trips left.
        int start = 0;               ///< The body's first instruction.
        std::size_t outerLocals = 0; ///< How many of `m_locals` are declared outside it.
        std::vector<int> leaves;
    };

    [[nodiscard]] int nextInstruction() const
    {
        return static_cast<int>(m_program.instructions.size());
    }

    /// The nodes from one jump to the next all run equally often, as often as their first
    /// instruction. Returns that instruction for the block's first nodes, or 0 if there are none.
    int compile(const Block& block)
    {
        const std::size_t outerLocals = m_locals.size();
        int counter = 0;
        int firstCounter = 0;
        for (std::size_t at = 0; at < block.size(); ++at) {
            const Node& node = block[at];
            if (counter == 0 && !node.as<Jump>() && !node.as<Declare>())
                counter = nextInstruction();
            firstCounter = firstCounter == 0 ? counter : firstCounter;
            if (const auto* statement = node.as<Statement>()) {
                m_program.siteCounters[m_sites.of(*statement).number] = counter;
                if (statement->role == Statement::Role::Compute)
                    m_program.userStatements.push_back(m_sites.of(*statement).number);
                compile(*statement);
            } else if (const auto* loop = node.as<Loop>()) {
                m_program.loops[loop->id] = {loop, counter, 0, nextInstruction()};
                compile(*loop);
                m_program.loops[loop->id].end = nextInstruction();
            } else if (const auto* branch = node.as<If>()) {
                m_program.siteCounters[m_sites.of(*branch).number] = counter;
                compile(*branch);
            } else if (const auto* local = node.as<Declare>()) {
                declare(local->array,
                        at + 1 < block.size() && overwritesScalar(block[at + 1], local->array));
            } else if (const auto* jump = node.as<Jump>()) {
                compile(*jump);
            }
            if (!hasJumps({&node, 1}) && at + 1 < block.size())
                continue;
            if (counter == nextInstruction())
                emit({.code = Code::Count});
            counter = 0;
        }
        m_locals.resize(outerLocals);
        return firstCounter;
    }

    void declare(ArrayId local, bool isOverwritten)
    {
        if (!m_needed.contains(local))
            return;
        m_locals.push_back(local);
        const Array& array = m_nest.arrays[local];
        if (!array.isScalar())
            emit({.code = Code::Reset, .array = local});
        else if (!isOverwritten)
            setScalar(local,
                      array.isSetUp
                          ? computed({.code = Code::Fetch, .variable = m_variable, .array = local})
                          : newRegister());
    }

    void compile(const If& branch)
    {
        const Jump* only = branch.then.size() == 1 ? branch.then.front().as<Jump>() : nullptr;
        if (only != nullptr && only->kind == Jump::Kind::Leave && !leavesCalls(*only)) {
            const std::vector<int> jumps = jumpsIf(branch.condition, true);
            std::ranges::copy(jumps, std::back_inserter(scopeOf(*only)->leaves));
            compile(branch.otherwise);
        } else if (branch.otherwise.empty()) {
            const std::vector<int> jumps = jumpsIf(branch.condition, false);
            compile(branch.then);
            patchJumps(jumps);
        } else {
            either(
                branch.condition, [&] { compile(branch.then); },
                [&] { compile(branch.otherwise); });
        }
    }

    void compile(const Loop& loop)
    {
        m_scopes.push_back({&loop, isRecursive(loop), newRegister(), 0, m_locals.size()});
        if (loop.launch)
            stop(launchNeedsThreads(loop));
        else if (loop.form == Loop::Form::Counted)
            compileCounted(loop);
        else if (loop.form == Loop::Form::Open)
            compileOpen(loop);
        else if (m_scopes.back().isFunction)
            compileFunction(loop);
        else
            compileBody(loop);
        patchJumps(m_scopes.back().leaves);
        m_scopes.pop_back();
    }

    void compileBody(const Loop& loop)
    {
        m_program.loops[loop.id].bodyCounter = compile(loop.body);
    }

    void compileCounted(const Loop& loop)
    {
        const int trips = m_scopes.back().trips;
        const int entry =
            emit({.code = Code::EnterLoop, .result = trips, .variable = loop.id, .loop = &loop});
        const bool outerMayBatch = std::exchange(m_mayBatch, !hasJumps(loop.body));
        if (m_mayBatch)
            emit({.code = Code::Batch, .a = trips, .variable = loop.id, .stride = loop.step});
        const LoopId outer = std::exchange(m_variable, loop.id);
        compileIterations(loop, entry + 1);
        m_variable = outer;
        m_mayBatch = outerMayBatch;
        patchJump(entry);
    }

    void compileOpen(const Loop& loop)
    {
        move(m_scopes.back().trips,
             newRegister({.integer = ignoresItsProgress(loop) ? 1 : Loop::kMostOpenTrips}));
        compileIterations(loop, nextInstruction());
        stop(endlessLoop(loop));
    }

    void compileIterations(const Loop& loop, int start)
    {
        compileBody(loop);
        emit({.code = Code::Repeat,
              .result = m_scopes.back().trips,
              .target = start,
              .variable = loop.id,
              .stride = loop.step});
    }

    void compileFunction(const Loop& loop)
    {
        m_scopes.back().start = nextInstruction() + 2;
        call({.loop = loop.id, .span = loop.span});
        const int skip = emit({.code = Code::Jump});
        compileBody(loop);
        patchJumps(std::exchange(m_scopes.back().leaves, {}));
        emit({.code = Code::Return});
        patchJump(skip);
    }

    [[nodiscard]] std::vector<Scope>::iterator scopeOf(const Jump& jump)
    {
        return std::ranges::find(m_scopes, jump.loop,
                                 [](const Scope& each) { return each.loop->id; });
    }

    [[nodiscard]] bool leavesCalls(const Jump& jump)
    {
        return std::ranges::any_of(scopeOf(jump) + 1, m_scopes.end(), &Scope::isFunction);
    }

    void compile(const Jump& jump)
    {
        if (jump.kind == Jump::Kind::Recurse) {
            call(jump);
        } else if (jump.kind == Jump::Kind::Abort) {
            stop(abortedAt(jump));
        } else if (jump.kind == Jump::Kind::Leave) {
            if (leavesCalls(jump))
                emit({.code = Code::Unwind, .loop = scopeOf(jump)->loop});
            scopeOf(jump)->leaves.push_back(emit({.code = Code::Jump}));
        } else if (!jump.skipsNothing) {
            m_exits.push_back(emit({.code = Code::Jump}));
        }
    }

    void call(const Jump& jump)
    {
        const auto function = scopeOf(jump);
        DataProgram::CallSite site{.jump = jump, .function = function->loop};
        for (auto scope = function + 1; scope != m_scopes.end(); ++scope) {
            if (scope->loop->form != Loop::Form::Once)
                site.registers.push_back(scope->trips);
            if (scope->loop->form == Loop::Form::Counted)
                site.loops.push_back(scope->loop->id);
        }
        for (const ArrayId local : std::span(m_locals).subspan(function->outerLocals)) {
            if (m_nest.arrays[local].isScalar())
                site.registers.push_back(registerOf(local));
            else
                site.arrays.push_back(local);
        }
        emit({.code = Code::Recurse,
              .target = function->start,
              .limit = std::ssize(m_program.calls)});
        m_program.calls.push_back(std::move(site));
    }

    void stop(Diagnostic reason)
    {
        emit({.code = Code::Stop,
              .target = DataProgram::kFailure,
              .limit = std::ssize(m_program.stops)});
        m_program.stops.push_back(std::move(reason));
    }

    void compile(const Statement& statement)
    {
        const Expr& target = statement.target;
        if (statement.role == Statement::Role::Prefetch) {
            std::vector<int> misses;
            emit(locate(target, &misses));
            patchJumps(misses);
            return;
        }
        const auto isNeeded = [&](const Expr& each) { return m_needed.contains(each.array); };
        const bool wanted =
            isNeeded(target) || std::ranges::any_of(statement.chainedTargets, isNeeded);
        const int first = nextInstruction();
        const DataInstruction place = locate(target);
        int value = storedValue(statement, place, wanted);
        const int old = statement.chainsOldValue && wanted ? oldValue(place) : 0;
        write(place, value);
        if (statement.chainedTargets.empty() && nextInstruction() > first + 1)
            dropLastMove();
        value = statement.chainsOldValue ? old : value;
        ScalarType type = target.type;
        for (const Expr& chained : statement.chainedTargets) {
            value = wanted ? converted(value, type, chained.type) : 0;
            type = chained.type;
            write(locate(chained), value);
        }
    }

    int storedValue(const Statement& statement, const DataInstruction& place, bool wanted)
    {
        const ScalarType own = statement.target.type;
        if (statement.op == Operator::None)
            return valueAs(statement.value, own, wanted);
        const ScalarType type = statement.computationType();
        const int old = read(place, wanted);
        const int operand = valueAs(statement.value, type, wanted);
        if (!wanted)
            return 0;
        return converted(applied(statement.op, type, converted(old, own, type), operand), type,
                         own);
    }

    /// A copy of what the place holds, which costs no access.
    int oldValue(DataInstruction place)
    {
        place.slot = -1;
        const int copy = newRegister();
        move(copy, read(place, true));
        return copy;
    }

    /// Has an assignment's last operation put its result straight into the scalar. A LoopBatch
    /// needs the Move, by which it finds the scalars.
    void dropLastMove()
    {
        std::vector<DataInstruction>& all = m_program.instructions;
        DataInstruction& producer = all[all.size() - 2];
        const bool computes = producer.code == Code::Load || producer.code == Code::Linear ||
                              (producer.code >= Code::AddIntegers && producer.code <= Code::Fetch);
        if (m_mayBatch || all.back().code != Code::Move || !all.back().isWrite || !computes ||
            producer.result != all.back().a)
            return;
        producer.result = all.back().result;
        all.pop_back();
    }

    const SiteTable& m_sites;
    std::vector<Scope> m_scopes;   ///< Outermost first.
    std::vector<ArrayId> m_locals; ///< The needed ones that are in scope, outermost first.
    std::vector<int> m_exits;
    bool m_mayBatch = false;
};

} // namespace

std::optional<Value> resultOf(const DataInstruction& instruction, std::span<const Value> operands,
                              std::span<const std::int64_t> variables)
{
    if (instruction.code == DataInstruction::Code::Convert)
        return converted(operands[0], instruction.type, instruction.resultType);
    if (instruction.code == DataInstruction::Code::Call)
        return resultOfCall(*instruction.expr, operands);
    if (instruction.code == DataInstruction::Code::Evaluate)
        return Value{.integer = instruction.index.evaluate(variables)};
    if ((instruction.op == Operator::Divide || instruction.op == Operator::Remainder) &&
        !isFloating(instruction.type) && operands[1].integer == 0)
        return std::nullopt;
    return applied(instruction.op, instruction.type, operands[0], operands[1]);
}

DataProgram compileAccesses(const Nest& nest, const Plan& plan)
{
    const SiteTable sites(nest);
    // Computing one array's values may need another's, so iterate to a fixed point.
    for (std::set<ArrayId> needed;;) {
        const std::size_t before = needed.size();
        DataProgram program = AccessCompiler(sites, plan, needed).compile();
        program.controlling = needed;
        if (needed.size() == before)
            return program;
    }
}

} // namespace tilescope::inline model::inline cpu
