#pragma once

#include "core/parse/emitter.h"
#include "core/parse/operand.h"

#include <deque>

namespace tilescope::inline parse {

/// How a variable is to be kept.
struct Storage {
    std::optional<Space> space;
    bool isLocal = false;
    /// The parser follows the values of its integers, and drops what then goes unread.
    bool isTracked = false;
    /// A struct becomes a variable for each member, even if an array of fields could hold it.
    bool isSplit = false;
};

struct Variable {
    enum class Form {
        Array,   ///< It is `array` in the nest, which may be a scalar.
        Split,   ///< A struct, or a few pointers: each of `parts` is a variable.
        Pointer, ///< `parts` are its offset, and the variable that tells what it points into.
        Untyped, ///< Memory from `malloc` or `extern __shared__`, whose first use gives it a type.
        Table,   ///< An array of pointers to the rows of another array.
    };
    /// Entry `n` of a table points to element `scale * n + start` of `target`.
    struct Rows {
        VariableId target = kNoVariable;
        std::optional<std::int64_t> scale; ///< Unknown while only entry `first` is set.
        std::int64_t start = 0;
        std::int64_t first = 0;
    };

    std::string name;
    CType type;
    Form form = Form::Array;
    ArrayId array = 0;
    std::vector<VariableId> parts;
    VariableId parent = kNoVariable;
    Storage storage;
    bool isOnDevice = false;    ///< It is declared in a kernel.
    bool isInferred = false;    ///< Nothing declares it.
    bool dependsOnData = false; ///< Although it is tracked.
    bool isWanted = false;      ///< A result, even if it is tracked and nothing reads it.
    bool isCounter = false;     ///< Of a counted loop.
    bool keepsValues = false;   ///< Inputs never take the place of its initialiser.
    bool isGlobal = false;      ///< It is declared outside all functions and blocks.
    bool outlivesBlock = false; ///< It is declared further out than where it was first needed.
    /// Of untyped memory: its size, and the trips of the loops that allocate it anew.
    std::int64_t bytes = 0;
    std::vector<std::int64_t> copies;
    bool startsAsZeros = false;
    bool isOnHost = false; ///< It is not from `cudaMalloc` or its kin.
    Span span;
};

/// Thrown where a value must be constant, and would be if a loop were unrolled.
struct NeedsUnrolling : ParseError {
    NeedsUnrolling(Diagnostic mistake, Index index)
        : ParseError(std::move(mistake)), value(std::move(index))
    {
    }

    Index value;
};

/// The program's variables, and what is known of them at the parser's position. A nest has only
/// arrays of numbers, so this is where pointers and structs become those. Its methods add the
/// statements that they need, and throw `ParseError`.
class Variables {
public:
    static constexpr std::int64_t kMostElements = std::int64_t{1} << 50;

    explicit Variables(Emitter& emitter);

    // In variables.cpp.
    [[nodiscard]] Variable& operator[](VariableId id) { return m_all[id]; }
    [[nodiscard]] VariableId count() const { return static_cast<VariableId>(m_all.size()); }
    /// A local variable gets a `Declare` node.
    VariableId declare(const std::string& name, const CType& type, const Storage& storage,
                       Span span);
    /// A local variable that holds the value.
    [[nodiscard]] Operand temporary(const std::string& name, const Operand& value);
    [[nodiscard]] Operand placeOf(VariableId id, Span span) const;
    /// Memory without a type, and a pointer to it.
    [[nodiscard]] Operand allocate(const std::string& name, std::int64_t bytes,
                                   const Storage& storage, Span span);
    /// The tracked integer that a place is, if it is one. For a pointer, that is its offset.
    [[nodiscard]] std::optional<VariableId> trackedAt(const Operand& place) const;
    [[nodiscard]] const Knowledge& read(VariableId id);
    /// Notes a new value, without adding a statement.
    void know(VariableId id, Knowledge known);
    /// Notes that a statement sets it from data.
    void makeUnknown(VariableId id);
    void forget(VariableId id);
    /// Adds the statement that stores a tracked integer's known value.
    void addStoreOfKnown(VariableId id);
    /// Drops what is known of the local variables from `first` on, whose block has ended.
    void endLives(VariableId first);
    /// Exempts the newest variable, with its parts, from that.
    void outlive(VariableId id);
    [[nodiscard]] std::int64_t now() const { return m_time; }
    [[nodiscard]] std::int64_t trackedReads() const { return m_trackedReads; }

    /// What is needed to take back everything that is done from now on.
    struct Checkpoint {
        Flow flow;
        std::size_t variables = 0;
        std::size_t arrays = 0;
        std::map<ArrayId, std::vector<std::int64_t>> needed;
        std::map<VariableId, Variable::Rows> tables;
    };
    [[nodiscard]] Checkpoint checkpoint() const;
    void restore(const Checkpoint& checkpoint);

    // In addresses.cpp.
    /// `&place`.
    [[nodiscard]] Operand addressOf(Operand place);
    /// `*pointer`.
    [[nodiscard]] Operand pointedAt(Operand pointer, Span span);
    /// `pointer + count`.
    [[nodiscard]] Operand advanced(Operand pointer, Expr count);
    [[nodiscard]] Operand member(Operand whole, const std::string& name, Span span);
    /// The pointer, cast to another pointer type.
    [[nodiscard]] Operand castPointer(Operand pointer, const CType& type);
    /// A comparison or a subtraction of two pointers.
    [[nodiscard]] Expr relation(Operator op, Operand left, Operand right, Span span);
    /// The type of the elements that a pointer points among, whatever the pointer's own type.
    [[nodiscard]] CType elementTypeAt(const Operand& pointer);
    /// Adds the steps to the offset.
    void flatten(Address& address, Span span);
    /// Calls `action` for each variable that the address may lie in, under an `if` that selects it.
    void forEachChoice(const Address& address, Span span,
                       const std::function<void(const Address&)>& action);

    // In accesses.cpp.
    /// The value of a place. An array becomes a pointer to its first element.
    [[nodiscard]] Operand load(Operand operand);
    /// The value, kept so that it reads nothing that later statements could change.
    [[nodiscard]] Operand saved(Operand value);
    /// The same for a place's address.
    [[nodiscard]] Operand pinned(Operand place);
    /// The value has the place's type, unless both are numbers.
    void store(const Operand& place, Operand value);
    /// `place op= value`, for numbers. `mayOverflow` computes an `int` as a `long`, as in a
    /// subscript.
    void update(const Operand& place, Operator op, const Expr& value, bool mayOverflow = false);
    void fillWithZeros(const Operand& place);

    // In references.cpp.
    /// A reference to the number at a place that has only one choice.
    [[nodiscard]] Expr reference(const Operand& place);
    /// For a value that reads data, this is a guess.
    [[nodiscard]] Range rangeOfValue(const Expr& expr) const;
    /// Fixes the unknown extents, with a note for each array.
    void finishArrays();

    Flow flow;
    std::vector<UseLog*> logs; ///< Those that are being kept.
    /// Runs `action` with and without the condition, and merges what is known afterwards.
    void branch(const Expr& condition, Span span, const std::function<void(bool holds)>& action);

private:
    /// The name of the variables that `saved` makes. It is printed as an identifier.
    static constexpr std::string_view kSavedName = "tmp.";

    void create(VariableId id);
    void createArray(Variable& variable, Span span);
    void giveType(VariableId id, const CType& pointee, Span span);
    void advance(Address& address, const Address::Step& step, Span span);
    void advanceAmongParts(Address& address, const Expr& count, Span span);
    void descend(Address& address, const CType& type, Span span);
    [[nodiscard]] Index narrowed(const Index& index) const;
    [[nodiscard]] Expr selectorOf(const Address& address);

    [[nodiscard]] Operand decayed(Operand array);
    [[nodiscard]] Expr loadNumber(const Operand& place);
    [[nodiscard]] Operand loadStruct(const Operand& place);
    [[nodiscard]] int requestWidth(const Operand& place);
    void storeArray(const Operand& place, const Operand& value);
    void storeStruct(const Operand& place, Operand value);
    void storeTracked(VariableId id, Operator op, const Expr& value, bool mayOverflow, Span span);

    [[nodiscard]] Address loadPointer(const Operand& place);
    void storePointer(const Operand& place, Address address);
    [[nodiscard]] Address loadLink(const Operand& place);
    void storeLink(const Operand& place, const Address& node);
    [[nodiscard]] Address loadRow(const Operand& place);
    void storeRow(const Operand& place, const Address& row);

    [[nodiscard]] std::vector<Expr> subscriptsAt(Address& address, Span span);

    Emitter& m_emitter;
    std::deque<Variable> m_all;
    /// For each array with unknown extents, the extents that its accesses so far need.
    std::map<ArrayId, std::vector<std::int64_t>> m_needed;
    std::map<VariableId, Variable::Rows> m_tables;
    std::int64_t m_time = 0;
    std::int64_t m_trackedReads = 0;
};

} // namespace tilescope::inline parse
