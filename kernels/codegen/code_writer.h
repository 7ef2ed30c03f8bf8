#pragma once

#include "core/ir/addresses.h"
#include "kernels/codegen/expression_printer.h"
#include "kernels/codegen/job.h"

namespace tilescope::inline codegen {

/// The arrays that some nodes use and do not declare, in order, each with whether they write it.
[[nodiscard]] std::map<ArrayId, bool> outsideArrays(std::span<const Node> nodes);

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

    void line(const std::string& text);
    /// Writes a whole function. It is placed before any function that is still being written.
    void function(const std::string& heading, const std::vector<std::string>& parameters,
                  const std::function<void()>& writeBody);
    /// All that has been written, with the struct types that it needs.
    [[nodiscard]] std::string code() const;

    virtual void write(const Node& node);
    virtual void write(const Statement& statement);
    virtual void write(const Loop& loop);
    virtual void write(const Declare& declare);
    virtual void write(const Barrier& /*barrier*/) {}
    void write(const If& branch);
    void write(const Block& block);

    /// The loop's header: "for (long i = 0; i < 8; i++)".
    [[nodiscard]] std::string heading(const Loop& loop) const;
    /// Asks the compiler to unroll the loop that follows, which runs at most `trips` times.
    void unrollMark(const Loop& loop, std::int64_t trips);
    /// Writes the body, with the loop among the `loopsAround`.
    void writeBody(const Loop& loop);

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
    const Nest& m_nest;
    Style m_style;
    std::string m_function;
    ExpressionPrinter m_printer;
    AddressMap m_addresses;
    std::vector<Range> m_ranges;
    std::set<ArrayId> m_filled;
    std::vector<const Loop*> m_loops;
    std::vector<ArrayId> m_allocated;
    std::string m_finished;
    std::string m_text;
    int m_depth = 0;
};

} // namespace tilescope::inline codegen
