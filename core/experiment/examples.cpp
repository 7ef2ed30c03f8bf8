#include "core/experiment/examples.h"

#include "core/base/resources.h"
#include "core/base/yaml/yaml.h"

namespace tilescope::inline experiment {
namespace {

/// The names of some examples, each with its summary.
struct ExampleTopic {
    Message heading;
    std::vector<std::pair<std::string, Message>> entries;
};

std::vector<ExampleTopic> cpuExampleTopics()
{
    return {
        {msg("Caches and tiling"),
         {{"matmul-tiled", msg("Working on one small tile at a time reuses data while it is still "
                               "in the cache.")},
          {"matmul-naive", msg("The plain triple loop walks down the columns of a matrix, and "
                               "misses the cache there.")},
          {"matmul-pointers",
           msg("The same multiply, tiled by hand in ordinary C and checked against plain loops.")},
          {"transpose", msg("No loop order suits both arrays, but tiles do.")},
          {"stencil", msg("Narrow strips keep three rows in the cache while they are needed.")}}},
        {msg("Layout and branches"),
         {{"conflicts", msg("A column misses although it would fit, because its lines compete for "
                            "the same few sets.")},
          {"particles-aos", msg("The loop uses two fields of eight, so much of what it fetches is "
                                "wasted.")},
          {"particles-soa", msg("With each field stored separately, the same loop uses every byte "
                                "that it fetches.")},
          {"branches",
           msg("A branch on random data is hard to predict, and on sorted data easy.")}}},
        {msg("Dependences and threads"),
         {{"false-sharing", msg("Two cores write different elements of one cache line, and keep "
                                "taking it from each other.")},
          {"blur", msg("Fusing two passes shrinks the image between them to three rows.")},
          {"gauss-seidel",
           msg("Neither loop can run in parallel, but the tiles on a diagonal can.")},
          {"jacobi-time-tiled", msg("Skewed tiles reuse data from one time step to the next.")},
          {"lu", msg("In this triangular nest, the rows of one elimination step are independent.")},
          {"histogram", msg("Each chunk of the data counts into bins of its own, so that threads "
                            "do not race.")}}},
        {msg("Neural networks"),
         {{"convolution", msg("A filter slides over an image, and neighbouring windows share most "
                              "of their pixels.")},
          {"strided-convolution", msg("The window skips pixels, so the SIMD lanes go to different "
                                      "filters instead.")},
          {"depthwise", msg("Each channel has its own filter, which leaves little data to reuse.")},
          {"pooling", msg("Every input is read only once, so tiling has nothing to reuse.")},
          {"attention", msg("Fusing two products and a softmax shrinks the scores to one row.")},
          {"matvec", msg("Each matrix element is used once, so narrower types mean less to "
                         "fetch.")}}},
    };
}

std::vector<ExampleTopic> hardwareExampleTopics()
{
    return {
        {msg("Loops on a GPU"),
         {{"matmul-cuda", msg("A block's threads load tiles into shared memory together, and all "
                              "reuse them.")},
          {"transpose-cuda", msg("A warp's reads along a row are coalesced, but its writes down a "
                                 "column are not.")},
          {"transpose-shared", msg("A padded tile in shared memory lets both the reads and the "
                                   "writes coalesce.")},
          {"divergence", msg("When a warp's threads disagree at a branch, it runs both sides in "
                             "turn.")},
          {"convolution-constant", msg("All threads of a warp read the same weight, which suits "
                                       "constant memory.")}}},
        {msg("CUDA kernels"),
         {{"kernel-matmul", msg("This is the textbook's tiled kernel, with the two barriers that "
                                "it needs.")},
          {"kernel-reduction", msg("A block adds up 256 numbers, with half as many threads in each "
                                   "round.")},
          {"kernel-transpose", msg("A column of the shared tile lies in one bank, so threads read "
                                   "it one by one.")}}},
        {msg("Accelerators"),
         {{"weight-stationary", msg("Each processing element holds one weight while the inputs "
                                    "stream past.")},
          {"row-stationary", msg("Each processing element slides one row of a filter along one row "
                                 "of the input.")},
          {"systolic", msg("Inputs move right and sums move down, by one cell in each cycle.")}}},
        {msg("At a library's speed"),
         {{"matmul-fast", msg("Register tiles, packing, SIMD and threads speed up the plain triple "
                              "loop.")},
          {"matmul-int8", msg("One instruction adds four products of bytes to each SIMD lane.")},
          {"matmul-cuda-fast", msg("Each GPU thread keeps many sums in registers, and is fed from "
                                   "shared memory.")},
          {"matmul-tensor-cores", msg("Tensor cores do the multiplying, and the schedule keeps "
                                      "them supplied with data.")}}},
    };
}

} // namespace

std::vector<Example> examples()
{
    std::vector<Example> found;
    for (const std::vector<ExampleTopic>& topics : {cpuExampleTopics(), hardwareExampleTopics()}) {
        for (const ExampleTopic& topic : topics) {
            for (const auto& [name, summary] : topic.entries) {
                const std::string_view text = exampleText(name).value();
                const Result<YamlFile> file = parseYaml(text);
                const Yaml* title = file ? file->root.find("title") : nullptr;
                found.push_back(
                    {name, title != nullptr ? title->text : name, text, topic.heading, summary});
            }
        }
    }
    return found;
}

std::optional<std::string_view> exampleText(std::string_view name)
{
    const auto found = resources().find("examples/" + std::string(name) + ".tile");
    return found == resources().end() ? std::nullopt : std::optional(found->second);
}

} // namespace tilescope::inline experiment
