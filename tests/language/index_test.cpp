#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "tests/support/test.h"

#include <random>

using namespace tilescope;

namespace {

/// A random form, and its value at `point` worked out with plain integers.
std::pair<Index, std::int64_t> randomIndex(std::mt19937& random, int depth,
                                           const std::vector<std::int64_t>& point)
{
    const auto pick = [&](int count) { return static_cast<int>(random() % count); };
    if (depth == 0) {
        const int loop = pick(2);
        const int offset = pick(9) - 4;
        return {Index::variable(loop) + offset, point[loop] + offset};
    }
    const auto [a, x] = randomIndex(random, depth - 1, point);
    const auto [b, y] = randomIndex(random, depth - 1, point);
    const int number = pick(6) + 1;
    const auto quotient = static_cast<std::int64_t>(std::floor(static_cast<double>(x) / number));
    switch (pick(5)) {
    case 0:
        return {a * (number - 3) + b, x * (number - 3) + y};
    case 1:
        return {floorDiv(a, number), quotient};
    case 2:
        return {floorMod(a, number), x - quotient * number};
    case 3:
        return {minimum(a, b), std::min(x, y)};
    default:
        return {maximum(a, b), std::max(x, y)};
    }
}

} // namespace

class IndexTest : public QObject {
    Q_OBJECT
private slots:
    void keepsItsValueThroughEverySimplification()
    {
        std::mt19937 random(1);
        const std::vector<Range> ranges{{-3, 4}, {0, 5}};
        for (int trial = 0; trial < 3000; ++trial) {
            const std::vector<std::int64_t> point{trial % 8 - 3, trial / 8 % 6};
            const auto [index, value] = randomIndex(random, 3, point);
            QCOMPARE(index.evaluate(point), value);
            QCOMPARE(simplified(index, ranges).evaluate(point), value);
            QCOMPARE(index.substituted([&](LoopId loop) { return Index(point[loop]); }),
                     Index(value));
            const Range range = rangeOf(index, ranges);
            QVERIFY(range.low <= value && value <= range.high);
        }
    }

    void dropsTheTailOfTilesThatDivide()
    {
        const Index tail = minimum(4, Index(16) - Index::variable(0) * 4);
        QCOMPARE(simplified(tail, std::vector<Range>{{0, 3}}), Index(4));
        QCOMPARE(simplified(tail, std::vector<Range>{{0, 4}}), tail);
    }

    void laysOutStructsAsCDoes()
    {
        Nest nest;
        nest.arrays.push_back({.name = "a", .type = ScalarType::I8, .extents = {3}});
        nest.arrays.push_back({.name = "p",
                               .extents = {10, 2},
                               .fields = {{"tag", ScalarType::I8}, {"x", ScalarType::F64}}});
        const std::vector<std::int64_t> thirdX{2, 1};
        QCOMPARE(AddressMap(nest, 64).addressOf(1, thirdX), 64 + 2 * 16 + 8);
        nest.arrays[1].storedOrder = {1, 0}; // ten tags, rounded up to 16 bytes, then the doubles
        QCOMPARE(AddressMap(nest, 64).addressOf(1, thirdX), 64 + 16 + 2 * 8);
    }
};

TILESCOPE_TEST(IndexTest)
#include "index_test.moc"
