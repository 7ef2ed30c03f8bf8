#pragma once

#include "core/ir/addresses.h"
#include "kernels/codegen/expression_printer.h"
#include "kernels/codegen/job.h"
#include "kernels/codegen/source_lines.h"

namespace tilescope::inline codegen {

/// The arrays that some nodes use and do not declare, in order, each with whether they write it.
[[nodiscard]] std::map<ArrayId, bool> outsideArrays(std::span<const Node> nodes);

/// More shared memory than this must be requested as dynamic shared memory at launch.
constexpr std::int64_t kMostStaticSharedBytes = 48 << 10;

/// Whether the nodes may end the run early, by an abort or at the limit of a loop or a recursion.
[[nodiscard]] bool canStopRun(std::span<const Node> nodes);

/// Whether a jump in the nodes leaves or repeats a loop around them.
[[nodiscard]] bool jumpsToOuterLoop(std::span<const Node> nodes);

/// Writes a lowered nest as sequential C. The writers for threads, vectors and CUDA override the
/// parts that they write differently.
class CodeWriter {
public:
    /// The nest must outlive it. `function` is the prefix of all names that it defines.
    CodeWriter(const Nest& nest, const Style& style, const std::string& function);
    virtual ~CodeWriter() = default;

protected:
    /// Opens an indented block in braces, and closes it when destroyed.
    class Braces {
    public:
        Braces(CodeWriter& writer, const std::string& heading);
        Braces(const Braces&) = delete;
        Braces& operator=(const Braces&) = delete;
        ~Braces();

    private:
        CodeWriter& m_writer;
    };

    /// A part of the nest that is written as a function of its own.
    struct Function {
        std::string name;
        std::map<ArrayId, bool> arrays; ///< It takes pointers to these, and writes those marked.
        std::vector<const Loop*> loops; ///< It takes the values of their variables.
        std::optional<LoopId> recursiveLoop;
    };

    void line(const std::string& text);
    /// Notes that the next line stands for this part of the nest.
    void linkNextLine(const void* part);
    /// Notes the same of each line that `writeIt` writes.
    void linkLines(const void* part, const std::function<void()>& writeIt);
    /// Writes a whole function. It is placed before any function that is still being written.
    void function(const std::string& heading, const std::vector<std::string>& parameters,
                  const std::function<void()>& writeBody);
    /// Writes the function, whose `body` sees the same names as it would in place.
    void outline(const Function& part, const Block& body);
    /// The arguments of a call from the code that is being written, without the parentheses.
    [[nodiscard]] std::vector<std::string> argumentsOf(const Function& part) const;
    /// What stands before the name of a function that `outline` writes.
    [[nodiscard]] virtual std::string functionPrefix() const { return "static void "; }
    /// All that has been written, with the struct types that it needs.
    [[nodiscard]] std::string code() const;
    /// The linked lines of `code`.
    [[nodiscard]] SourceLines linkedLines() const;

    virtual void write(const Node& node);
    virtual void write(const Statement& statement);
    virtual void write(const Loop& loop);
    virtual void write(const Declare& declare);
    virtual void write(const Barrier& /*barrier*/) {}
    void write(const If& branch);
    void write(const Jump& jump);
    void write(const Block& block);
    /// Writes one or more of the nodes, and returns how many.
    virtual std::size_t writeFirstOf(std::span<const Node> nodes);
    /// Leaves the function if the run has been stopped, in a function that it called or elsewhere.
    void returnIfStopped();

    /// The loop's header: "for (long i = 0; i < 8; i++)".
    [[nodiscard]] std::string heading(const Loop& loop) const;
    /// Asks the compiler to unroll the loop that follows, which runs at most `trips` times.
    void unrollMark(const Loop& loop, std::int64_t trips);
    /// Writes the body, with the loop among the `loopsAround`.
    void writeBody(const Loop& loop);
    /// Writes a kernel's root, with the host's loops as the `loopsAround`.
    void writeInside(std::vector<const Loop*> loops, const Node& root);
    /// Declares a shared array of a kernel that has `sharedBytes` in all. If those are too many to
    /// be static, it is placed in `ts_shared` after the first `dynamicBytes`, and adds to them.
    void declareShared(ArrayId array, std::int64_t sharedBytes, std::int64_t& dynamicBytes);

    /// The buffer's place in `ts_memory`, cast for a parameter made by `pointerTo`.
    [[nodiscard]] std::string addressIn(const Buffer& buffer) const;
    [[nodiscard]] std::string pointerTo(ArrayId array, bool isWritten, bool isRestricted) const;
    /// Whether a local array must start as zeros: it must, unless a copy fills it.
    [[nodiscard]] bool needsZeros(ArrayId array) const { return !m_filled.contains(array); }

    [[nodiscard]] const Nest& nest() const { return m_nest; }
    [[nodiscard]] const Style& style() const { return m_style; }
    [[nodiscard]] const std::string& functionName() const { return m_function; }
    [[nodiscard]] ExpressionPrinter& printer() { return m_printer; }
    [[nodiscard]] const ExpressionPrinter& printer() const { return m_printer; }
    [[nodiscard]] const AddressMap& addresses() const { return m_addresses; }
    [[nodiscard]] const std::vector<Range>& ranges() const { return m_ranges; }
    [[nodiscard]] const std::vector<const Loop*>& loopsAround() const { return m_loops; }
    /// Whether consecutive iterations of the loop access consecutive elements in memory.
    [[nodiscard]] bool isContiguous(const Expr& reference, const Loop& loop) const;

private:
    /// A loop around the code that is being written.
    struct JumpTarget {
        const Loop* loop = nullptr;
        std::size_t allocatedBefore = 0;
        std::string label; ///< Empty until a jump needs it.
    };

    struct Text {
        std::string code;
        int lineCount = 0;
        SourceLines links;

        void add(const std::string& lines);
    };

    void writeAsJumpTarget(const Loop& loop);
    void writeRecursive(const Loop& loop);
    void writeLeave(LoopId loop);
    void writeRecursiveCall(const Jump& call);
    void writeStop(std::string_view reason, const Span& place);

    const Nest& m_nest;
    Style m_style;
    std::string m_function;
    ExpressionPrinter m_printer;
    AddressMap m_addresses;
    std::vector<Range> m_ranges;
    std::set<ArrayId> m_filled;
    std::vector<const Loop*> m_loops;
    std::vector<ArrayId> m_allocated;
    std::vector<JumpTarget> m_jumpTargets;
    std::vector<Function> m_functions; ///< Those that are being written, outermost first.
    int m_jumpNames = 0;               ///< Numbers the labels and the recursive functions.
    Text m_finished;
    Text m_text;
    int m_depth = 0;
};

} // namespace tilescope::inline codegen
