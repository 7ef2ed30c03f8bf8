#pragma once

#include "core/base/inputs.h"
#include "core/ir/expr.h"

#include <memory>
#include <variant>

namespace tilescope::inline ir {

enum class Space {
    Memory,   ///< DRAM, behind the caches; a GPU's global memory.
    Shared,   ///< A GPU block's shared memory.
    Register, ///< Costs no access. Scalars live here.
};

/// How a GPU's threads access an array in global memory. Constant and Texture are read-only.
enum class ReadPath { Plain, Constant, Texture };

struct Field {
    std::string name;
    ScalarType type = ScalarType::F32;
    /// Where `__align__` or an enclosing struct asks for more than the type's own size.
    int alignmentBytes = 0;

    bool operator==(const Field&) const = default;
};

/// An array, a staging buffer or, with no extents, a scalar.
struct Array {
    std::string name;
    ScalarType type = ScalarType::F32;
    /// The declared extents. An array of structs has one more, whose constant subscript picks the
    /// field.
    std::vector<std::int64_t> extents;
    std::vector<Field> fields;
    Space space = Space::Memory;

    std::vector<int> storedOrder; ///< Dimensions, slowest first. Empty means as declared.
    std::int64_t padding = 0;     ///< Elements added to the fastest stored dimension.
    std::optional<std::int64_t> baseAddress;
    ReadPath readPath = ReadPath::Plain;
    /// How many leading dimensions only select the GPU thread that owns a register buffer's
    /// element. Each thread stores only the remaining dimensions.
    int threadDimensions = 0;

    /// Whether it has a `Declare` node. Each time that node is reached, the array is created
    /// afresh.
    bool isLocal = false;
    /// Whether its values are compared with the unscheduled program's after a run.
    bool isResult = true;
    /// Whether it starts with the values that `Nest::setup` leaves in it, and not with inputs.
    bool isSetUp = false;
    /// For a buffer, the array that it stands in for. Views draw it in that array's colour.
    std::optional<ArrayId> copyOf;
    /// Set from the unscheduled program, so that no step changes the inputs: see input_ranges.h.
    InputRanges inputRanges;
    Span span;

    [[nodiscard]] bool isScalar() const { return extents.empty(); }
    [[nodiscard]] std::int64_t elementCount() const;

    bool operator==(const Array&) const = default;
};

/// `target op= value`. It reads the target first if there is an `op`, then the value's references
/// from left to right, and then writes. As in C, it computes in the two sides' common type, and
/// converts the result to the target's.
struct Statement {
    enum class Role {
        Compute,  ///< The user's own.
        CopyIn,   ///< Fills or clears a buffer.
        CopyOut,  ///< Writes a buffer back, or adds it to its array.
        Prefetch, ///< Only touches `target`, as a read that nothing waits for.
    };

    std::string name; ///< Its C label, or S1, S2, ...; steps never renumber these.
    Role role = Role::Compute;
    Expr target;
    Operator op = Operator::None;
    Expr value;
    /// In `a = b = value`, `target` is b and a is listed here. They are written in order.
    std::vector<Expr> chainedTargets;
    bool isAtomic = false;
    /// As in `old = atomicAdd(&target, value)`: the chained targets get what `target` held before.
    bool chainsOldValue = false;
    /// A `float4` is moved by four statements in a row, each with one reference to memory. The
    /// first has 4 here, since a GPU moves all four elements with its request. The others have 0.
    int elementsPerRequest = 1;
    /// For an asynchronous copy to shared memory: how many iterations of its loop pass before the
    /// data is first read. Until then the hardware may copy in the background.
    int iterationsAhead = 0;

    /// The names of the loops around it in the unscheduled program, outermost first, and their
    /// variables' values in terms of the current loops. Empty in statements that steps added.
    std::vector<std::string> originNames;
    std::vector<Index> origin;
    std::string madeBy; ///< The step that made it, if one did.
    Span span;

    /// The type that `op` computes in. The count of a shift does not affect it.
    [[nodiscard]] ScalarType computationType() const;

    bool operator==(const Statement&) const = default;
};

/// The declaration of a local array, which lives to the end of the enclosing block.
struct Declare {
    ArrayId array = 0;

    bool operator==(const Declare&) const = default;
};

/// All threads of a GPU block wait here for each other.
struct Barrier {
    bool isForWarp = false; ///< `__syncwarp`: only the lanes of a warp that get here wait.
    bool isOfVote = false; ///< The next statement calls `__syncthreads_or` or its kin, which waits.
    Span span;

    bool operator==(const Barrier&) const = default;
};

/// A transfer of control, which only the interpreter can follow.
struct Jump {
    enum class Kind {
        /// Continues after `loop`, which lies around the jump. This is `break` and, if the loop's
        /// form is Once, `continue`, `return` or `goto`.
        Leave,
        /// A recursive call: runs the body of `loop` again, and then continues here. The loop lies
        /// around the jump, and its form is Once. Each call has its own copy of the loop variables
        /// and of the local arrays and scalars that are declared in that body.
        Recurse,
        Exit,  ///< A `return` from a kernel: the thread ends, and no barrier waits for it.
        Abort, ///< A failed `assert`, or a call of `abort`: the run fails.
    };

    Kind kind = Kind::Leave;
    LoopId loop = 0;
    /// Of an Exit: nothing would run after it anyway, so it only tells that the thread has ended.
    bool skipsNothing = false;
    Span span;

    bool operator==(const Jump&) const = default;
};

struct Node;
using Block = std::vector<Node>;

struct If {
    Expr condition;
    Block then;
    Block otherwise;
    Span span;

    bool operator==(const If&) const = default;
};

/// The hardware axis that a loop is spread over.
struct Binding {
    std::string level; ///< "block", "warp" or "thread"; on an accelerator, a level's name.
    int axis = 0;      ///< 0, 1, 2 for x, y, z.

    bool operator==(const Binding&) const = default;
};

/// On an accelerator the hardware moves the tiles, so `stage` is only a mark.
struct StageMark {
    ArrayId array = 0;
    std::string level;

    bool operator==(const StageMark&) const = default;
};

/// The launch of a kernel that the user wrote in CUDA. It belongs to the outermost of these loops,
/// which all start at 0 and have constant bounds. Those for y and z are left out if they run once.
///
///   for blockIdx.z, blockIdx.y, blockIdx.x        bound to "block"
///     the declarations of shared arrays
///     for threadIdx.z, threadIdx.y, threadIdx.x   bound to "thread"
///       the kernel's body, with its barriers
///
/// Unlike other bound loops, these cannot run one iteration after another: threads wait for each
/// other at barriers, and exchange values in shuffles. Nor are they known to be free of races.
struct Launch {
    /// A pointer to element `value` (row-major) of `array` or, without an array, a number. The
    /// value is a literal, an `Index` of the host's loops, or a reference to a scalar.
    struct Argument {
        std::optional<ArrayId> array;
        Expr value;

        bool operator==(const Argument&) const = default;
    };

    std::string name; ///< "product<16>"
    std::int64_t dynamicSharedBytes = 0;
    /// The kernel and all that it calls, as the user wrote them, for the CUDA compiler. The text
    /// defines `extern "C" __global__ void ts_written`, which takes `arguments`. It is empty if the
    /// nest was read from its printed form.
    std::string source;
    std::vector<Argument> arguments;
    /// The `__constant__` and `__device__` variables that `source` defines, by their own names.
    std::vector<ArrayId> symbols;

    bool operator==(const Launch&) const = default;
};

/// Covers `lower <= v < upper`: upwards from `lower` if the step is positive, and downwards from
/// `upper - 1` if it is negative. Whatever its mode, running it sequentially gives the right
/// result, except in a `Launch`.
struct Loop {
    enum class Mode { Serial, Parallel, Vector, Bound };
    /// No index uses the variable of a loop that is not Counted.
    enum class Form {
        Counted, ///< A jump may still leave it early.
        /// `for (;;)`, which only a jump ends. It counts from 0 to `kMostOpenTrips`, and a run
        /// that gets there fails.
        Open,
        Once, ///< Runs once, as the target of jumps. It is named after its function, if it is one.
    };
    static constexpr std::int64_t kUnrollFully = -1;
    static constexpr std::int64_t kMostOpenTrips = std::int64_t{1} << 28;

    LoopId id = 0;
    std::string name;
    Index lower;
    Index upper;
    std::int64_t step = 1;
    Block body;

    Form form = Form::Counted;
    Mode mode = Mode::Serial;
    Binding binding;               ///< If the mode is Bound.
    std::int64_t unroll = 1;       ///< Copies of the body, or kUnrollFully.
    bool isForced = false;         ///< Keeps its mode although its iterations race.
    bool countsTiles = false;      ///< The outer half of a split.
    bool isTensor = false;         ///< It maps to tensor instructions: see tensor.h.
    std::vector<StageMark> stages; ///< Tiles that one iteration keeps.
    std::optional<Launch> launch;
    Span span;

    /// The variable's value in the first iteration.
    [[nodiscard]] Index first() const { return step > 0 ? lower : upper - 1; }
    /// How often it runs, given the values of the loops around it by LoopId.
    [[nodiscard]] std::int64_t tripCount(std::span<const std::int64_t> variables) const;

    bool operator==(const Loop&) const = default;
};

struct Node {
    std::variant<Statement, Loop, If, Declare, Barrier, Jump> content;

    /// Null if the node is of another kind.
    template <typename Kind>
    [[nodiscard]] const Kind* as() const
    {
        return std::get_if<Kind>(&content);
    }
    template <typename Kind>
    [[nodiscard]] Kind* as()
    {
        return std::get_if<Kind>(&content);
    }

    bool operator==(const Node&) const = default;
};

struct Nest;

/// Code that gives a nest's arrays their first values, and is neither counted nor timed: what
/// `main` does before it calls the kernel, or the host before its first launch. It is a nest of its
/// own, whose first arrays are those of the unscheduled program, with the same numbers. Copies
/// share it.
class Setup {
public:
    Setup() = default;
    explicit Setup(Nest nest);

    /// Null if there is no such code.
    [[nodiscard]] const Nest* nest() const;
    bool operator==(const Setup& other) const;

private:
    struct Shared;
    std::shared_ptr<Shared> m_shared;
};

/// A whole program, before or after any steps. Parameters are already numbers.
struct Nest {
    std::vector<Array> arrays;
    Block body;
    Setup setup;
    std::vector<StageMark> rootStages; ///< Tiles kept for the whole run.
    bool hasFixedBarriers = false;     ///< No barrier is added, even where threads race.
    bool hasForcedStep = false;        ///< It may compute other results than the program does.
    int loopCount = 0;                 ///< Every LoopId is below this; some may be unused.
    int referenceCount = 0;            ///< Likewise for ReferenceId.

    [[nodiscard]] LoopId newLoopId() { return loopCount++; }
    [[nodiscard]] std::optional<ArrayId> findArray(std::string_view name) const;
    /// The program's own array behind `array`: itself, unless it is a buffer.
    [[nodiscard]] ArrayId originalOf(ArrayId array) const;
    /// A new reference to an element, with an id of its own.
    [[nodiscard]] Expr newReference(ArrayId array, const std::vector<Index>& subscripts);
    /// "A[3][4]" or "p[2].x".
    [[nodiscard]] std::string elementName(ArrayId array,
                                          std::span<const std::int64_t> subscripts) const;

    bool operator==(const Nest&) const = default;
};

} // namespace tilescope::inline ir
