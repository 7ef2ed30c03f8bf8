#pragma once

#include "core/parse/conversions.h"
#include "core/parse/name_uses.h"
#include "core/parse/parser.h"

#include <utility>

namespace tilescope::inline parse {

/// Gives a variable another value for as long as it lives.
template <typename Value>
class ScopedValue {
public:
    ScopedValue(Value& variable, std::type_identity_t<Value> value)
        : m_variable(variable), m_before(std::exchange(variable, std::move(value)))
    {
    }
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { m_variable = std::move(m_before); }

private:
    Value& m_variable;
    Value m_before;
};

using Action = std::function<void()>;

/// The place in the growing nest where the parser adds nodes, and what holds there.
class Emitter {
public:
    Emitter(ParsedProgram& program, const NameUses& uses);

    [[nodiscard]] Nest& nest() const { return m_program.nest; }
    [[nodiscard]] Block& block() const { return *m_block; }
    [[nodiscard]] LoopContext& loops() { return m_loops; }
    /// For a value, or for a coordinate if `isCoordinate`.
    [[nodiscard]] ExprContext context();
    [[nodiscard]] ExprContext coordinateContext() { return {m_loops, m_program.notes, true}; }
    /// For what the parser works out by itself. Its notes are dropped.
    [[nodiscard]] ExprContext quietContext(bool isForCoordinate = true);
    /// Adds the note, unless it is there already.
    void note(Span span, Message message, Message hint = {});

    /// Adds a statement at `span`, with the current name and with the loops around it as its
    /// origin.
    void add(Statement statement);
    void add(Node node) { m_block->push_back(std::move(node)); }
    /// The nodes that `action` adds, as a block of their own.
    [[nodiscard]] Block collect(const Action& action);
    /// The same, for code that runs only if the condition is true (`holds`), or only if it is
    /// false.
    [[nodiscard]] Block collectIf(const Expr& condition, bool holds, const Action& action);
    /// The same, for the body of a counted loop.
    [[nodiscard]] Block collectIn(const Loop& loop, const Action& action);
    [[nodiscard]] LoopId newLoopId();
    /// Adds a loop from 0 up to `trips`, and calls `body` with its variable.
    void addLoop(const std::string& name, std::int64_t trips,
                 const std::function<void(const Index&)>& body,
                 Loop::Mode mode = Loop::Mode::Serial);

    /// Takes the next of S1, S2, ..., or the label if there is one.
    [[nodiscard]] std::string nextName(const std::string& label = "");
    /// Names the statements that have no name yet.
    void nameTheRest(Block& block);
    /// Counts work that inlining and unrolling can multiply, and refuses too much.
    void charge(std::int64_t steps);
    [[nodiscard]] std::int64_t statementsAdded() const { return m_statementsAdded; }

    Span span;         ///< Of the statement that is being read.
    std::string label; ///< Likewise.
    /// For its statements. Unset until the first is added, and empty in a loop's header.
    std::optional<std::string> name;
    int namesTaken = 0;
    int depth = 0;             ///< How many loops and branches lie around this place.
    int dataDepth = 0;         ///< How many of those data decides.
    bool isCoordinate = false; ///< See `ExprContext::isCoordinate`.
    bool isOnDevice = false;

private:
    ParsedProgram& m_program;
    const NameUses& m_uses;
    Block* m_block;
    LoopContext m_loops;
    std::vector<Diagnostic> m_droppedNotes;
    std::int64_t m_steps = 0;
    std::int64_t m_statementsAdded = 0;
};

} // namespace tilescope::inline parse
