#pragma once

#include "core/analysis/boxes.h"
#include "core/experiment/editable.h"
#include "core/experiment/study.h"

#include <map>

// Finds the number in the schedule, or the parameter, that decides each side of a tile that a
// picture outlines. It needs only the outline, and so serves the pictures of all machines.

namespace tilescope::inline experiment::inline gestures {

/// By how many elements one iteration of a loop moves along each dimension of each array.
using ArrayStrides = std::map<ArrayId, std::vector<std::int64_t>>;

/// A tile size, in iterations, and where it is written.
struct TileSize {
    std::int64_t value = 1;
    std::int64_t most = 1; ///< The length of the whole loop.
    ArrayStrides strides;
    /// The parameter that sets it, if one does. Adding 1 to that adds `slope` to the size.
    std::string parameter;
    std::int64_t slope = 1;
    /// Otherwise the applied step that sets it, and its place among that step's loops.
    std::optional<std::pair<std::size_t, std::size_t>> number;
    /// Otherwise a loop that is not tiled yet.
    LoopId loop = 0;
};

/// A side of a tile that can be dragged. It is `stride * size.value + halo` elements long.
struct TileSide {
    TileSize size;
    std::size_t dimension = 0;
    std::int64_t stride = 1;
    std::int64_t halo = 0; ///< What a stencil reads beyond the tile's own elements.
};

/// A vector that the program indexes as a matrix, `A[i * N + j]`, has two dimensions here.
struct ResizableTile {
    ArrayId array = 0;
    std::int64_t rowLength = 0; ///< Of such a vector, and otherwise 0.
    Box box;
    std::vector<TileSide> sides; ///< In the order of their dimensions.

    /// Converts the subscripts that the program writes into the tile's dimensions.
    [[nodiscard]] std::vector<std::int64_t> pointOf(std::vector<std::int64_t> subscripts) const;
};

/// The tile sizes of one study. Making it may parse the program several times; asking it is quick.
class TileSizes {
public:
    explicit TileSizes(std::shared_ptr<const Study> study);

    [[nodiscard]] const Study& study() const { return *m_study; }

    /// `outlined` is the tile's box of subscripts, and `position` tells which loops run. On a CPU
    /// a loop that is not tiled yet gives a side too. Sides that are not `editable` are left out.
    [[nodiscard]] ResizableTile tileOf(ArrayId array, const Box& outlined,
                                       const CodePosition& position,
                                       const Editable& editable = {}) const;

private:
    void findRowLengths();
    void addSizesOfSteps();
    void addSizesOfProgram(const std::string& parameter);
    [[nodiscard]] ArrayStrides stridesOf(const Nest& nest, LoopId loop) const;
    [[nodiscard]] std::optional<TileSide> writtenSide(const ResizableTile& tile,
                                                      std::size_t dimension) const;
    [[nodiscard]] std::optional<TileSide> newSide(const ResizableTile& tile, std::size_t dimension,
                                                  const CodePosition& position) const;

    std::shared_ptr<const Study> m_study;
    std::map<ArrayId, std::int64_t> m_rowLengths;
    std::map<ArrayId, Box> m_touched; ///< By the whole run.
    std::vector<TileSize> m_sizes;    ///< In the order of the text.
    std::map<LoopId, TileSize> m_untiled;
};

} // namespace tilescope::inline experiment::inline gestures
