#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline parse {

/// Makes the jumps that leave `once` go on after the nodes. Where it can, it turns them into
/// branches, which keep the code affine; otherwise the nodes become the body of that loop.
///
///   if (test) return;          if (!test)
///   rest                  =>     rest
///
/// With `keepsDeclarations`, what the nodes declare can still be used after them.
[[nodiscard]] Block asTargetOfJumps(Block nodes, Loop once, bool keepsDeclarations = false);

/// The same for the `return`s in a kernel's body. They stay, but skip nothing.
void structureExits(Block& body);

} // namespace tilescope::inline parse
