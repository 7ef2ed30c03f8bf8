#pragma once

#include "core/ir/array_values.h"

#include <memory>

namespace tilescope::inline ir {

/// One read or write that really happened, of an array or a scalar.
struct Touch {
    const Expr* reference = nullptr;
    bool isWrite = false;
    std::int64_t element = 0; ///< Row-major, as declared.
    double value = 0;         ///< What was read or written.
};

/// One run of a statement, or one test of an `if`.
struct Executed {
    const Statement* statement = nullptr; ///< One of these two is set.
    const If* branch = nullptr;
    bool isTaken = false;
    std::vector<Touch> touches; ///< In order.
};

struct InterpreterOptions {
    Inputs inputs;
    /// Runs the iterations of parallel, vector and bound loops in an order drawn from this seed.
    std::optional<std::uint64_t> shuffleSeed;
};

/// By ArrayId, whether the array is an input, filled by `initialValue` or, if it `isSetUp`, by the
/// set-up code. The program's own arrays are, and so are scalars that nothing writes, such as
/// `alpha`. Other scalars, local arrays and buffers start at 0.
[[nodiscard]] std::vector<bool> inputArrays(const Nest& nest);

/// Runs a nest on real values with C's arithmetic: the oracle for steps, models and code
/// generators. Only the parts of arrays that are touched take memory. The nest must outlive it. A
/// copy continues independently from the same point, so it can serve as a checkpoint.
class Interpreter {
public:
    explicit Interpreter(const Nest& nest, const InterpreterOptions& options = {});
    Interpreter(const Interpreter& other);
    Interpreter& operator=(const Interpreter& other);
    ~Interpreter();

    /// Runs the next statement or test; null at the end. The result is valid until the next call.
    /// Fails, naming the iteration, if a subscript is out of bounds or an integer is divided by 0.
    /// It also fails as control_flow.h says, and if the set-up code does. The first call waits for
    /// that code, unless `runSetup` has run it.
    [[nodiscard]] Result<const Executed*> next();
    [[nodiscard]] Result<void> runToEnd(const Progress& progress = {});
    /// Runs at most so many statements and tests, and says whether the run has ended.
    [[nodiscard]] Result<bool> runAtMost(std::int64_t steps, const Progress& progress = {});

    /// The loop variables, by LoopId, as they were for what `next` last returned.
    [[nodiscard]] std::span<const std::int64_t> variables() const;
    /// How many iterations the loop has started in the whole run, in all calls.
    [[nodiscard]] std::int64_t iterationsStarted(LoopId loop) const;

    /// The values of arrays that are `isSetUp` are known only once the run has started.
    [[nodiscard]] const ArrayValues& values() const;
    [[nodiscard]] ArrayValues takeValues() &&;
    [[nodiscard]] double valueAt(ArrayId array, std::int64_t element) const;
    /// Row-major, as declared.
    [[nodiscard]] std::vector<double> valuesOf(ArrayId array) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace tilescope::inline ir
