#pragma once

#include "core/nest/launch.h"
#include "kernels/emit/code_writer.h"

namespace tilescope {

/// Writes the CUDA kernels of a lowered nest, as `planKernels` lays them out.
class KernelWriter : public CodeWriter {
public:
    using CodeWriter::CodeWriter;

    /// Adds a kernel to the `source`, and says how to start it.
    DeviceCode::Kernel add(const Kernel& kernel, const std::string& name);
    [[nodiscard]] std::string source() const { return code(); }

protected:
    using CodeWriter::write;
    void write(const Loop& loop) override;
    void write(const Statement& statement) override;
    void write(const Declare& declare) override;
    void write(const Barrier& barrier) override;

private:
    [[nodiscard]] std::string launchBounds() const;
    void writeBound(const Loop& loop);
    void writeUnguarded(const Statement& statement);
    void writeAtomic(const Statement& statement);
    /// Keeps out the threads that would only repeat the statement.
    void writeOnce(const Statement& statement, const std::function<void()>& writeIt);

    [[nodiscard]] int lanesFor(const Loop& loop) const;
    [[nodiscard]] bool isPacked(const Expr& reference, const Loop& loop, int lanes) const;
    void writePacked(const Statement& statement, const Loop& loop, int lanes);

    const Kernel* m_kernel = nullptr;
    std::int64_t m_dynamicSharedBytes = 0;
};

} // namespace tilescope
