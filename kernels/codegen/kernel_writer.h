#pragma once

#include "kernels/codegen/cuda_names.h"
#include "kernels/codegen/tensor_writer.h"

namespace tilescope::inline codegen {

/// Writes the CUDA kernels of a lowered nest, as `planKernels` lays them out.
class KernelWriter : public TensorWriter {
public:
    using TensorWriter::TensorWriter;

    /// Writes a kernel, and returns its launch configuration.
    DeviceCode::Kernel add(const Kernel& kernel, const std::string& name,
                           const std::vector<Coordinate>& coordinates);
    /// Adds to `device` the source of all kernels, and the symbols that they read. Returns where
    /// the nest's parts are in that source.
    SourceLines finish(DeviceCode& device) const;

protected:
    using CodeWriter::write;
    void write(const Node& node) override;
    void write(const Loop& loop) override;
    void write(const Statement& statement) override;
    void write(const Declare& declare) override;
    void write(const Barrier& barrier) override;
    [[nodiscard]] std::string functionPrefix() const override { return "__device__ void "; }

private:
    [[nodiscard]] std::string launchBounds() const;
    void declareCoordinates(const std::vector<Coordinate>& coordinates);
    /// Whether writing a bound loop declares a variable in the scope around it.
    [[nodiscard]] bool declaresInPlace(const Loop& loop) const;
    void declareVariable(const Loop& loop);
    void writeBound(const Loop& loop);
    void writeUnguarded(const Statement& statement);
    /// Calls `writeIt` under a guard that excludes the threads that would only repeat the
    /// statement. `loops` are those around the statement that `loopsAround` does not list yet.
    void writeOnce(const Statement& statement, const std::function<void()>& writeIt,
                   std::vector<const Loop*> loops = {});

    void writePipeline(const Loop& loop, int ahead);
    [[nodiscard]] bool isAsyncCopy(const Statement& statement) const;
    [[nodiscard]] std::string asyncCopy(const Statement& statement, int bytes) const;

    [[nodiscard]] int lanesFor(const Loop& loop) const;
    [[nodiscard]] bool isPacked(const Expr& reference, const Loop& loop, int lanes) const;
    void writePacked(const Statement& statement, const Loop& loop, int lanes);

    const Kernel* m_kernel = nullptr;
    std::set<LoopId> m_coordinates; ///< The loops whose variables stand at the kernel's top.
    bool m_isInCopy = false;
    std::int64_t m_dynamicSharedBytes = 0;
    std::set<ArrayId> m_symbols;
    const Loop* m_pipeline = nullptr; ///< The loop being written, if it has asynchronous copies.
    const Barrier* m_lastBarrier = nullptr;
};

} // namespace tilescope::inline codegen
