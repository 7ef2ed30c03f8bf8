#include "core/ir/interpreter.h"

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/math_functions.h"
#include "core/ir/rewriting.h"

#include <array>
#include <numeric>
#include <random>
#include <ranges>
#include <utility>

namespace tilescope::inline ir {
namespace {

/// A block that is being run, and the loop that repeats it, if one does.
struct Frame {
    const Block* block = nullptr;
    std::size_t next = 0;
    const Loop* loop = nullptr;
    std::int64_t first = 0; ///< The variable's value in iteration 0.
    std::int64_t trips = 1;
    std::int64_t tripsLeft = 1;
    /// The iteration number advances by `stride`, modulo `trips`. The two are coprime, so each
    /// iteration runs once.
    std::int64_t iteration = 0;
    std::int64_t stride = 1;
    bool isCall = false; ///< A recursive call runs the loop's body here.
};

/// What a caller gets back when its recursive call returns, in the order of the `CallState`.
struct Caller {
    std::vector<std::int64_t> variables;
    std::vector<ArrayValues::Saved> locals;
};

/// An open loop that lasts this long is examined for whether it can end at all.
constexpr std::int64_t kTripsBeforeEndlessCheck = 1 << 14;
constexpr std::int64_t kStepsPerReport = 1 << 14;

/// An element that a reference has picked.
struct Place {
    std::int64_t element = 0;
    Value* cell = nullptr; ///< Null if the run has failed.
};

/// `iteration` is empty outside all counted loops.
Diagnostic subscriptOutside(const Expr& reference, const Array& array, std::size_t at,
                            std::int64_t subscript, const std::string& iteration)
{
    const std::int64_t last = array.extents[at] - 1;
    return badInput(reference.span,
                    iteration.empty()
                        ? msg("Subscript %1 of %2 is %3, outside 0 to %4.", at + 1,
                              code(array.name), subscript, last)
                        : msg("In iteration %1, subscript %2 of %3 is %4, outside 0 to %5.",
                              code(iteration), at + 1, code(array.name), subscript, last),
                    msg("Make the array larger, or guard the access with an %1.", code("if")))
        .value();
}

Diagnostic divisionByZero(Span span, const std::string& iteration)
{
    return badInput(span,
                    iteration.empty()
                        ? msg("This divides an integer by zero.")
                        : msg("In iteration %1, this divides an integer by zero.", code(iteration)),
                    msg("Guard it with an %1.", code("if")))
        .value();
}

} // namespace

struct Interpreter::State {
    const Nest* nest;
    ArrayValues values;
    std::optional<std::minstd_rand> shuffle;
    std::vector<std::int64_t> variables;
    std::vector<std::int64_t> iterationsStarted;
    std::vector<Frame> frames;
    std::vector<Caller> callers;
    std::map<LoopId, CallState> callStates;
    bool hasStarted = false;
    Executed executed;
    std::optional<Diagnostic> failure;

    [[nodiscard]] bool step();
    void start(const Progress& progress);
    void enter(const Loop& loop);
    [[nodiscard]] bool repeat(Frame& frame);
    void leaveFrame();
    void follow(const Jump& jump);
    void recurse(const Jump& jump);
    void run(const Statement& statement);
    Value evaluate(const Expr& expr);
    Value evaluateAs(const Expr& expr, ScalarType type);
    Value operation(const Expr& expr);
    Value call(const Expr& expr);
    Value combined(Operator op, ScalarType type, Value a, Value b, Span span);
    Place locate(const Expr& reference, bool mayLeave = false);
    Value read(const Expr& reference, Place place);
    void write(const Expr& reference, Place place, Value value);
    [[nodiscard]] std::string iterationText() const;
    void fail(Diagnostic problem);
};

std::string Interpreter::State::iterationText() const
{
    std::vector<std::string> parts;
    const Statement* statement = executed.statement;
    if (statement != nullptr && !statement->origin.empty()) {
        for (std::size_t at = 0; at < statement->origin.size(); ++at)
            parts.push_back(statement->originNames[at] + " = " +
                            std::to_string(statement->origin[at].evaluate(variables)));
    } else {
        for (const Frame& frame : frames) {
            if (frame.isCall)
                parts.clear();
            if (frame.loop != nullptr && frame.loop->form == Loop::Form::Counted)
                parts.push_back(frame.loop->name + " = " +
                                std::to_string(variables[frame.loop->id]));
        }
    }
    return parts.empty() ? "" : "(" + joined(parts, ", ") + ")";
}

void Interpreter::State::fail(Diagnostic problem)
{
    if (!failure)
        failure = std::move(problem);
}

Place Interpreter::State::locate(const Expr& reference, bool mayLeave)
{
    const Array& array = nest->arrays[reference.array];
    Place place;
    for (std::size_t at = 0; at < reference.operands.size(); ++at) {
        const Expr& operand = reference.operands[at];
        const std::int64_t subscript = operand.kind == Expr::Kind::Index
                                           ? operand.index.evaluate(variables)
                                           : evaluate(operand).integer;
        if (subscript < 0 || subscript >= array.extents[at]) {
            if (!mayLeave)
                fail(subscriptOutside(reference, array, at, subscript, iterationText()));
            return {};
        }
        place.element = place.element * array.extents[at] + subscript;
    }
    place.cell = values.cell(reference.array, place.element);
    if (place.cell == nullptr)
        fail(values.whyNoCell(reference));
    return place;
}

Value Interpreter::State::read(const Expr& reference, Place place)
{
    if (place.cell == nullptr)
        return {};
    executed.touches.push_back(
        {&reference, false, place.element, asDouble(*place.cell, reference.type)});
    return *place.cell;
}

void Interpreter::State::write(const Expr& reference, Place place, Value value)
{
    if (failure)
        return;
    *place.cell = value;
    executed.touches.push_back({&reference, true, place.element, asDouble(value, reference.type)});
}

Value Interpreter::State::evaluateAs(const Expr& expr, ScalarType type)
{
    const Value value = evaluate(expr);
    return expr.type == type ? value : converted(value, expr.type, type);
}

Value Interpreter::State::combined(Operator op, ScalarType type, Value a, Value b, Span span)
{
    if ((op == Operator::Divide || op == Operator::Remainder) && !isFloating(type) &&
        b.integer == 0) {
        fail(divisionByZero(span, iterationText()));
        return {};
    }
    return applied(op, type, a, b);
}

Value Interpreter::State::operation(const Expr& expr)
{
    const Expr& left = expr.operands.front();
    const Expr& right = expr.operands.back();
    if (expr.op == Operator::And || expr.op == Operator::Or) {
        const bool first = isTrue(evaluate(left), left.type);
        const bool decides = first == (expr.op == Operator::Or);
        return {.integer = decides ? first : isTrue(evaluate(right), right.type)};
    }
    const Value a = evaluate(left);
    const Value b = &left == &right ? a : evaluate(right);
    return combined(expr.op, left.type, a, b, expr.span);
}

Value Interpreter::State::call(const Expr& expr)
{
    std::array<Value, MathFunction::kMostArguments> arguments;
    for (std::size_t at = 0; at < expr.operands.size(); ++at)
        arguments[at] = evaluate(expr.operands[at]);
    return resultOfCall(expr, std::span(arguments).first(expr.operands.size()));
}

Value Interpreter::State::evaluate(const Expr& expr)
{
    switch (expr.kind) {
    case Expr::Kind::Index:
        return {.integer = expr.index.evaluate(variables)};
    case Expr::Kind::Integer:
        return {.integer = expr.integer};
    case Expr::Kind::Real:
        return converted({.real = expr.real}, ScalarType::F64, expr.type);
    case Expr::Kind::Reference:
        return read(expr, locate(expr));
    case Expr::Kind::Operation:
        return operation(expr);
    case Expr::Kind::Select:
        return evaluate(
            expr.operands[isTrue(evaluate(expr.operands[0]), expr.operands[0].type) ? 1 : 2]);
    case Expr::Kind::Cast:
        return evaluateAs(expr.operands[0], expr.type);
    case Expr::Kind::Call:
        break;
    }
    return call(expr);
}

void Interpreter::State::run(const Statement& statement)
{
    const Expr& target = statement.target;
    const bool isPrefetch = statement.role == Statement::Role::Prefetch;
    const Place place = locate(target, isPrefetch);
    if (isPrefetch) {
        read(target, place);
        return;
    }
    Value value;
    if (statement.op == Operator::None) {
        value = evaluateAs(statement.value, target.type);
    } else {
        const ScalarType type = statement.computationType();
        const Value old = converted(read(target, place), target.type, type);
        value =
            combined(statement.op, type, old, evaluateAs(statement.value, type), statement.span);
        value = converted(value, type, target.type);
    }
    const Value before = place.cell != nullptr ? *place.cell : Value();
    write(target, place, value);
    if (statement.chainsOldValue)
        value = before;
    ScalarType type = target.type;
    for (const Expr& chained : statement.chainedTargets) {
        value = converted(value, type, chained.type);
        type = chained.type;
        write(chained, locate(chained), value);
    }
}

void Interpreter::State::enter(const Loop& loop)
{
    const std::int64_t trips = loop.tripCount(variables);
    if (loop.launch)
        fail(launchNeedsThreads(loop));
    else if (loop.form == Loop::Form::Open && loop.body.empty())
        fail(endlessLoop(loop));
    if (trips == 0 || loop.body.empty())
        return;
    Frame frame{.block = &loop.body,
                .loop = &loop,
                .first = loop.step > 0 ? loop.lower.evaluate(variables)
                                       : loop.upper.evaluate(variables) - 1,
                .trips = trips,
                .tripsLeft = trips};
    if (shuffle && loop.mode != Loop::Mode::Serial) {
        const auto draw = [&] { return static_cast<std::int64_t>((*shuffle)()) % trips; };
        frame.iteration = draw();
        frame.stride = draw();
        while (std::gcd(frame.stride, trips) != 1)
            ++frame.stride;
    }
    variables[loop.id] = frame.first + frame.iteration * loop.step;
    ++iterationsStarted[loop.id];
    frames.push_back(frame);
}

/// Starts the next iteration of a block that has run to its end. False if there is none.
bool Interpreter::State::repeat(Frame& frame)
{
    const Loop* loop = frame.loop;
    --frame.tripsLeft;
    if (loop != nullptr && loop->form == Loop::Form::Open &&
        (frame.tripsLeft == 0 || (frame.trips - frame.tripsLeft == kTripsBeforeEndlessCheck &&
                                  ignoresItsProgress(*loop)))) {
        fail(endlessLoop(*loop));
        return false;
    }
    if (loop == nullptr || frame.tripsLeft == 0)
        return false;
    frame.next = 0;
    frame.iteration += frame.stride;
    frame.iteration -= frame.iteration >= frame.trips ? frame.trips : 0;
    variables[loop->id] = frame.first + frame.iteration * loop->step;
    ++iterationsStarted[loop->id];
    return true;
}

void Interpreter::State::leaveFrame()
{
    if (frames.back().isCall) {
        const CallState& own = callStates.at(frames.back().loop->id);
        Caller& caller = callers.back();
        for (std::size_t at = 0; at < own.loops.size(); ++at)
            variables[own.loops[at]] = caller.variables[at];
        for (std::size_t at = 0; at < own.locals.size(); ++at)
            values.restore(own.locals[at], std::move(caller.locals[at]));
        callers.pop_back();
    }
    frames.pop_back();
}

void Interpreter::State::recurse(const Jump& jump)
{
    const auto innermostFirst = frames | std::views::reverse;
    const Loop& function = *std::ranges::find_if(innermostFirst, [&](const Frame& frame) {
                                return frame.loop != nullptr && frame.loop->id == jump.loop;
                            })->loop;
    if (std::ssize(callers) == kMostCallDepth) {
        fail(recursionTooDeep(jump, function));
        return;
    }
    if (!callStates.contains(function.id))
        callStates[function.id] = callStateOf(function);
    const CallState& own = callStates[function.id];
    Caller& caller = callers.emplace_back();
    for (const LoopId loop : own.loops)
        caller.variables.push_back(variables[loop]);
    for (const ArrayId local : own.locals)
        caller.locals.push_back(values.take(local));
    ++iterationsStarted[function.id];
    frames.push_back({.block = &function.body, .loop = &function, .isCall = true});
}

void Interpreter::State::follow(const Jump& jump)
{
    if (jump.kind == Jump::Kind::Recurse) {
        recurse(jump);
    } else if (jump.kind == Jump::Kind::Abort) {
        fail(abortedAt(jump));
    } else if (!jump.skipsNothing) {
        for (bool hasLeft = false; !hasLeft && !frames.empty(); leaveFrame()) {
            const Loop* loop = frames.back().loop;
            hasLeft = jump.kind == Jump::Kind::Leave && loop != nullptr && loop->id == jump.loop;
        }
    }
}

void Interpreter::State::start(const Progress& progress)
{
    if (std::exchange(hasStarted, true))
        return;
    if (Result<void> ready = values.setUp(progress); !ready)
        fail(std::move(ready.error()));
}

/// Moves on by one node, and says whether that ran a statement or a test.
bool Interpreter::State::step()
{
    Frame& frame = frames.back();
    if (frame.next == frame.block->size() && !repeat(frame)) {
        leaveFrame();
        return false;
    }
    const Node& node = (*frame.block)[frame.next++];
    executed.statement = node.as<Statement>();
    executed.branch = node.as<If>();
    executed.isTaken = false;
    if (executed.statement != nullptr) {
        run(*executed.statement);
    } else if (const If* branch = executed.branch) {
        executed.isTaken = isTrue(evaluate(branch->condition), branch->condition.type);
        frames.push_back({.block = executed.isTaken ? &branch->then : &branch->otherwise});
    } else if (const auto* loop = node.as<Loop>()) {
        enter(*loop);
    } else if (const auto* local = node.as<Declare>()) {
        values.reset(local->array);
    } else if (const auto* jump = node.as<Jump>()) {
        follow(*jump);
    }
    return executed.statement != nullptr || executed.branch != nullptr;
}

std::vector<bool> inputArrays(const Nest& nest)
{
    std::vector<bool> isInput;
    isInput.reserve(nest.arrays.size());
    for (const Array& array : nest.arrays)
        isInput.push_back(array.isSetUp || (!array.isLocal && !array.copyOf));
    for (const ArrayId written : arraysWrittenIn(nest.body))
        if (nest.arrays[written].isScalar() && !nest.arrays[written].isSetUp)
            isInput[written] = false;
    return isInput;
}

Interpreter::Interpreter(const Nest& nest, const InterpreterOptions& options)
    : m_state(std::make_unique<State>(
          State{.nest = &nest,
                .values = {nest, options.inputs},
                .variables = std::vector<std::int64_t>(nest.loopCount),
                .iterationsStarted = std::vector<std::int64_t>(nest.loopCount),
                .frames = {{.block = &nest.body}}}))
{
    if (options.shuffleSeed)
        m_state->shuffle.emplace(*options.shuffleSeed + 1);
}

Interpreter::Interpreter(const Interpreter& other)
    : m_state(std::make_unique<State>(*other.m_state))
{
}

Interpreter& Interpreter::operator=(const Interpreter& other)
{
    if (this != &other)
        *m_state = *other.m_state;
    return *this;
}

Interpreter::~Interpreter() = default;

Result<const Executed*> Interpreter::next()
{
    State& state = *m_state;
    if (!state.hasStarted)
        state.start({});
    state.executed.touches.clear();
    bool ran = false;
    while (!ran && !state.frames.empty() && !state.failure)
        ran = state.step();
    if (state.failure)
        return Failure(*state.failure);
    return ran ? &state.executed : nullptr;
}

Result<void> Interpreter::runToEnd(const Progress& progress)
{
    return runAtMost(kIndexLimit, progress).map([](bool) {});
}

Result<bool> Interpreter::runAtMost(std::int64_t steps, const Progress& progress)
{
    m_state->start(progress);
    for (std::int64_t step = 1; step <= steps; ++step) {
        const auto executed = next();
        if (!executed)
            return failureOf(executed);
        if (*executed == nullptr)
            return true;
        if (step % kStepsPerReport == 0 && !progress.proceed())
            return cancelled();
    }
    return false;
}

std::int64_t Interpreter::iterationsStarted(LoopId loop) const
{
    return m_state->iterationsStarted[loop];
}

const ArrayValues& Interpreter::values() const
{
    return m_state->values;
}

ArrayValues Interpreter::takeValues() &&
{
    return std::move(m_state->values);
}

std::span<const std::int64_t> Interpreter::variables() const
{
    return m_state->variables;
}

double Interpreter::valueAt(ArrayId array, std::int64_t element) const
{
    return m_state->values.valueAt(array, element);
}

std::vector<double> Interpreter::valuesOf(ArrayId array) const
{
    std::vector<double> values(m_state->nest->arrays[array].elementCount());
    for (std::size_t element = 0; element < values.size(); ++element)
        values[element] = valueAt(array, static_cast<std::int64_t>(element));
    return values;
}

} // namespace tilescope::inline ir
