#pragma once

#include "core/experiment/study.h"
#include "core/model/accelerator/playback/frame.h"
#include "tests/support/test.h"

namespace tilescope {

/// 16 × 8 inputs times 8 × 10 weights.
constexpr std::string_view kMatrixProgram = "float In[16][8], W[8][10], Out[16][10];\n"
                                            "for (int m = 0; m < 16; m++)\n"
                                            "  for (int n = 0; n < 10; n++)\n"
                                            "    for (int k = 0; k < 8; k++)\n"
                                            "      Out[m][n] += In[m][k] * W[k][n];\n";

/// A weight in each of 5 × 4 PEs, while 8 rows of inputs pass.
constexpr std::string_view kWeightSchedule = "tile m n k by 8 5 4\n"
                                             "stage In W Out at ko in Buffer\n"
                                             "stage W at ko in RF\n"
                                             "bind ni pe.x\n"
                                             "bind ki pe.y\n";

/// The levels of an accelerator with 6 × 4 PEs, and further keys for its buffer and its DRAM.
[[nodiscard]] std::string toyLevels(const std::string& buffer = "words: 128",
                                    const std::string& dram = "");

/// `levels` is a YAML list.
[[nodiscard]] Result<Study> studyOn(const std::string& levels, std::string_view program,
                                    std::string_view schedule = {}, bool proves = true);
[[nodiscard]] Study exampleStudy(std::string_view name);

/// With its values. Fails the test if a step was skipped.
[[nodiscard]] std::shared_ptr<const AcceleratorRun> runOf(const Study& study);

} // namespace tilescope
