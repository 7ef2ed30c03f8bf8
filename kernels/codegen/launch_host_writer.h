#pragma once

#include "core/ir/launch.h"
#include "kernels/codegen/code_writer.h"

namespace tilescope::inline codegen {

/// Writes the host's part of a lowered nest that `hasLaunch`. Its statements run on the CPU, while
/// the clock is stopped. Each array is copied to the side that uses it, when that side's copy is
/// out of date.
class LaunchHostWriter : public CodeWriter {
public:
    struct Plan {
        const std::vector<Kernel>& kernels;
        const LaunchCode& code; ///< Its kernels are in the same order.
        const Program& memory;
        /// In a whole program, what stands before the names that each module defines.
        std::vector<std::string> scopes;
    };

    LaunchHostWriter(const Nest& nest, const Style& style, const std::string& function, Plan plan);

    /// For the runner, it is as `LaunchCode::host` says. In a whole program it defines `NAME_run`,
    /// which takes memory on the host.
    [[nodiscard]] std::string source();

protected:
    using CodeWriter::write;
    void write(const Node& node) override;
    void write(const Declare& declare) override;

private:
    void writeHostCode(const Node& node);
    void writeLaunch(std::size_t number);
    /// Each argument as its type and its value, after the arrays have been brought to the GPU.
    using Arguments = std::vector<std::pair<std::string, std::string>>;
    [[nodiscard]] Arguments writtenArguments(std::size_t number);
    [[nodiscard]] Arguments printedArguments(const Kernel& kernel);

    /// Does nothing for an array that only the host has.
    void use(ArrayId array, std::string_view place, bool isWritten);
    void useOnHost(const Expr& expr);
    [[nodiscard]] std::string bufferOf(ArrayId array) const;
    [[nodiscard]] std::string deviceAddress(ArrayId array, const Expr& element) const;

    Plan m_plan;
    bool m_isInHostCode = false; ///< In a node without launches, whose arrays are on the host.
};

} // namespace tilescope::inline codegen
