#pragma once

#include "core/model/playback.h"
#include "kernels/codegen/gpu_code.h"

#include <set>

namespace tilescope::inline codegen {

/// The CUDA of a scheduled nest, which knows the lines that each frame of an animation is at.
class CudaListing {
public:
    struct Marks {
        std::set<int> runningLines; ///< From 1.
        /// The loops around those, outermost first, by the names that they have in the text.
        std::vector<std::pair<std::string, RunningLoop>> values;
    };

    /// The nest `isForGpu`, and has no launch.
    [[nodiscard]] static Result<CudaListing> of(const Nest& scheduled);

    /// The same as `kernelSource`.
    [[nodiscard]] const std::string& text() const { return m_text; }
    /// Code for whole tiles and for those at an edge is written twice. This marks the copy that
    /// runs, or both if the warp's lanes differ.
    [[nodiscard]] Marks marksAt(const CodePosition& position) const;
    /// What the text calls a loop of the scheduled nest.
    [[nodiscard]] std::string nameOf(const std::string& loop) const;

private:
    struct Search;

    std::string m_text;
    std::shared_ptr<const Nest> m_lowered;
    SourceLines m_lines;
    std::map<int, LoopId> m_loopIds; ///< Of the scheduled nest, by the nodes' numbers.
    std::map<std::string, std::string> m_names;
};

} // namespace tilescope::inline codegen
