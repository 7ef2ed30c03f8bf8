#pragma once

#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"

#include <set>

namespace tilescope::inline schedule {

/// A node's position in its block. It is valid until a block on the path to the node changes.
struct Place {
    Block* block = nullptr;
    std::size_t at = 0;

    [[nodiscard]] Node& node() const { return (*block)[at]; }
    /// Replaces the node with `nodes`.
    void replaceWith(Block nodes) const;
};

/// The loops and ifs that lead to a loop of the nest, outermost first, and last the loop itself.
[[nodiscard]] std::vector<Place> pathTo(Nest& nest, LoopId loop);

/// The loops around a loop of the nest, outermost first, and last the loop itself.
[[nodiscard]] std::vector<const Loop*> loopsDownTo(const Nest& nest, LoopId loop);

/// Whether `inner` lies inside `outer`, at any depth.
[[nodiscard]] bool encloses(const Nest& nest, LoopId outer, LoopId inner);

[[nodiscard]] bool isBlockLoop(const Loop& loop);
/// Whether the loop is bound to warps or threads.
[[nodiscard]] bool isThreadLoop(const Loop& loop);

/// The arrays and scalars that a node reads or writes, at any depth.
[[nodiscard]] std::set<ArrayId> arraysUsedBy(const Node& node);
[[nodiscard]] std::set<ArrayId> arraysWrittenBy(const Node& node);

/// How many subscripts the text gives the array, which leaves out a struct's field.
[[nodiscard]] std::int64_t rankOf(const Array& array);

/// Inserts a dimension after the first `after` dimensions. The caller adds its subscripts.
void addSlowestDimension(Array& array, std::int64_t extent, int after = 0);

/// `stem`, or `stem2`, `stem3`, ...: the first that no array and no loop of the nest has.
[[nodiscard]] std::string unusedName(const Nest& nest, const std::string& stem);

/// Like `unusedName`, but the first name that no statement has.
[[nodiscard]] std::string unusedLabel(const Nest& nest, const std::string& stem);

} // namespace tilescope::inline schedule
