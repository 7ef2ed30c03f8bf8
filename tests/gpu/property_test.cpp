// The model counts whole boxes of requests at once. Here the interpreter runs every thread instead,
// and its accesses are sorted into requests by hand.

#include "core/ir/interpreter.h"
#include "core/ir/walk.h"
#include "core/model/gpu/model.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

#include <fmt/format.h>
#include <random>
#include <set>

using namespace tilescope;

namespace {

class RandomKernel {
public:
    explicit RandomKernel(unsigned seed) : m_random(seed)
    {
        width = pick({1, 5, 8, 16, 32, 40});
        const char* type = pick({"char", "short", "float", "double"});
        text = fmt::format(R"({0} X[16384]; float Y[16384];
            #pragma bind(block.x)
            for (int b = 0; b < {1}; b++) {{
              __shared__ {2} S[16384];
              #pragma bind(thread.y)
              for (int y = 0; y < {3}; y++)
                #pragma bind(thread.x)
                for (int x = 0; x < {4}; x++)
                  for (int k = 0; k < {5}; k++)
                    if ({6}) S[{7}] = X[{8}]; else Y[{9}] += S[{10}];
            }})",
                           type, pick({1, 3, 9}), pick({"char", "float"}), pick({1, 2, 3}), width,
                           pick({"1", "7", "11", "min(x + 1, 6)", "b + y + 1"}), condition(),
                           subscript(), subscript(), subscript(), subscript());
    }

    std::string text;
    std::int64_t width = 1;

private:
    template <typename Choice>
    Choice pick(std::initializer_list<Choice> choices)
    {
        return choices.begin()[m_random() % choices.size()];
    }

    std::string subscript()
    {
        std::string sum = pick({"0", "1", "6"});
        for (const char* variable : {"b", "y", "x", "k"})
            sum += fmt::format(" + {} * {}", pick({0, 1, 1, 2, 3, 8, 32, 33}), variable);
        const int divisor = pick({2, 3, 7, 48});
        return pick({sum, sum, fmt::format("({}) / {}", sum, divisor),
                     fmt::format("({}) % {} * 5 + k", sum, divisor),
                     fmt::format("min({}, 100)", sum)});
    }

    std::string condition()
    {
        const std::string less = fmt::format("{} < {}", subscript(), pick({4, 50, 200}));
        const std::string even = fmt::format("({}) % {} == 0", subscript(), pick({2, 3}));
        return pick({less, even, less + " && " + even, "!(" + less + ") || " + even});
    }

    std::mt19937 m_random;
};

struct Totals {
    std::int64_t requests = 0;
    std::int64_t lanes = 0;
    std::int64_t sectors = 0;
    std::int64_t wavefronts = 0;

    bool operator==(const Totals&) const = default;
};

/// By reference, and by whether it writes.
using TotalsByAccess = std::map<std::pair<const Expr*, bool>, Totals>;

TotalsByAccess countEveryRequest(const Nest& nest, std::int64_t width, const Gpu& gpu)
{
    std::map<std::string, LoopId> loops;
    forEach<Loop>(nest.body, [&](const Loop& loop) { loops[loop.name] = loop.id; });
    const std::array ids{loops["b"], loops["y"], loops["x"], loops["k"]};

    // Every array starts on a sector and in bank 0, so offsets do for addresses.
    using Request = std::tuple<const Expr*, bool, std::int64_t, std::int64_t, std::int64_t>;
    std::map<Request, std::vector<std::int64_t>> offsets;
    Interpreter interpreter(nest);
    while (const Executed* executed = must(interpreter.next())) {
        const auto at = [&](int loop) { return interpreter.variables()[ids[loop]]; };
        const std::int64_t warp = (at(1) * width + at(2)) / gpu.warpLanes;
        for (const Touch& touch : executed->touches)
            offsets[{touch.reference, touch.isWrite, at(0), warp, at(3)}].push_back(
                touch.element * sizeBytes(touch.reference->type));
    }

    TotalsByAccess totals;
    for (const auto& [request, bytes] : offsets) {
        const Expr* reference = std::get<0>(request);
        std::set<std::int64_t> sectors;
        std::map<std::int64_t, std::set<std::int64_t>> wordsByBank;
        std::int64_t deepest = 0;
        for (const std::int64_t offset : bytes) {
            sectors.insert(offset / gpu.sectorBytes);
            std::set<std::int64_t>& words = wordsByBank[offset / 4 % gpu.banks];
            words.insert(offset / 4);
            deepest = std::max<std::int64_t>(deepest, std::ssize(words));
        }
        Totals& total = totals[{reference, std::get<1>(request)}];
        total.requests += 1;
        total.lanes += std::ssize(bytes);
        if (nest.arrays[reference->array].space == Space::Shared)
            total.wavefronts += deepest;
        else
            total.sectors += std::ssize(sectors);
    }
    return totals;
}

/// In two parts, so that counting up to any position is tested too.
TotalsByAccess countByBoxes(const Nest& nest, const Gpu& gpu, std::int64_t cut)
{
    const WarpModel model = must(WarpModel::make(nest, gpu, {}, 0));
    const std::int64_t length = model.program().length;
    TotalsByAccess totals;
    for (const Instruction& request : model.program().instructions) {
        WarpTally sum = must(model.tallyIn(request, {0, cut % length}, 1'000'000));
        sum.add(must(model.tallyIn(request, {cut % length, length}, 1'000'000)));
        if (request.isRequest() && sum.isExact && sum.runs > 0)
            totals[{request.reference, request.kind == Instruction::Kind::Store}] = {
                sum.runs, sum.activeLanes, sum.sectors, sum.wavefronts};
    }
    return totals;
}

} // namespace

class WarpPropertyTest : public QObject {
    Q_OBJECT
private slots:
    void fastCountsEqualCountingEveryRequest()
    {
        for (unsigned seed = 0; seed < 200; ++seed) {
            const RandomKernel kernel(seed);
            const Nest nest = must(parseProgram(kernel.text)).nest;
            const Gpu gpu =
                seed % 4 == 0 ? Gpu{.warpLanes = 4, .sectorBytes = 16, .banks = 4} : Gpu{};
            const TotalsByAccess expected = countEveryRequest(nest, kernel.width, gpu);
            QVERIFY(!expected.empty());
            QVERIFY2(countByBoxes(nest, gpu, seed * 37) == expected, kernel.text.c_str());
        }
    }

    void stepsFindExactlyTheActivePositions()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const RandomKernel kernel(seed);
            const Nest nest = must(parseProgram(kernel.text)).nest;
            const WarpModel model = must(WarpModel::make(nest, Gpu{}, {}, 0));
            std::map<const Instruction*, std::optional<std::int64_t>> latest;
            for (std::int64_t at = 0; at < std::min<std::int64_t>(model.program().length, 300);
                 ++at) {
                const Slot slot = slotAt(model.program(), at);
                QCOMPARE(slot.position(), at);
                QCOMPARE(model.findActive(*slot.instruction, {0, at}, false),
                         latest[slot.instruction]);
                if (tallyOf(*slot.instruction, model.lanesAt(slot), Gpu{}).runs > 0)
                    latest[slot.instruction] = at;
            }
        }
    }
};

TILESCOPE_TEST(WarpPropertyTest)
#include "property_test.moc"
