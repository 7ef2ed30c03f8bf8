#include "core/model/accelerator/transfers.h"

#include "core/base/csv.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <ranges>
#include <set>

namespace tilescope::inline model::inline accelerator {
namespace {

using Direction = TileMove::Direction;

constexpr std::int64_t kMostExportedMacs = 10'000'000;

/// Numbers a level's copies, or the multipliers, row by row, the outermost fan-out first.
std::int64_t copyNumber(const Tiling& tiling, int level, const LoopValues& values)
{
    std::int64_t number = 0;
    for (int outer = tiling.mapping().levelCount() - 1; outer > level; --outer) {
        for (const int axis : {1, 0}) {
            std::int64_t place = 0;
            std::int64_t places = 1;
            for (LoopSet loops = tiling.loopsOn(outer, axis); loops; loops &= loops - 1) {
                const int loop = outermostOf(loops);
                place = place * tiling.extent(loop) + values[loop];
                places *= tiling.extent(loop);
            }
            // A forced `bind` may put more iterations on an axis than it has PEs.
            number = number * std::max(places, tiling.machine().levels[outer].fanout(axis)) + place;
        }
    }
    return number;
}

/// The overlap of `tile` with the copy's previous tile or, for a move out, with its next. Nothing
/// if there is no such tile.
std::optional<Box> keptOf(const Tiling& tiling, const LevelLink& link, Direction direction,
                          const Box& tile, LoopValues copy)
{
    if (link.child == kMultipliers)
        return std::nullopt;
    if (direction == Direction::Out) {
        // The partial sums of one output leave together, even from a copy that finishes early.
        const LoopSet summing = tiling.sharingLoops(link) & ~tiling.loopsMoving(link.operand);
        copy = restricted(copy, tiling.all() & ~summing);
    }
    const LoopSet time = tiling.timeLoops(link.child, link.operand);
    if (!(direction == Direction::In ? tiling.retreat(copy, time) : tiling.advance(copy, time)))
        return std::nullopt;
    return overlap(tile, tiling.tileAt(link.child, link.operand, copy));
}

/// Gathers the moves of one link and one direction, joining copies that share a tile.
std::vector<TileMove> gatherMoves(const Tiling& tiling, const LevelLink& link, Direction direction,
                                  const LoopValues& step)
{
    const LoopSet apart = tiling.copyLoops(link.child) & ~tiling.sharingLoops(link);
    std::vector<TileMove> moves;
    std::map<std::vector<std::int64_t>, std::size_t> places;
    LoopValues copy = restricted(step, tiling.timeLoops(link.child, link.operand));
    do {
        const Box tile = tiling.tileAt(link.child, link.operand, copy);
        const std::optional<Box> kept = keptOf(tiling, link, direction, tile, copy);
        std::vector<std::int64_t> key{copyNumber(tiling, link.child, restricted(copy, apart))};
        for (const Range& range : tile)
            key.insert(key.end(), {range.low, range.high});
        const auto [place, isNew] = places.try_emplace(key, moves.size());
        if (isNew)
            moves.push_back(
                {link, direction, tile, tile, 0, copyNumber(tiling, link.parent, copy)});

        TileMove& move = moves[place->second];
        move.kept = kept && move.kept ? std::optional(overlap(*move.kept, *kept)) : std::nullopt;
        const auto wordsBeyond = [&](const std::optional<Box>& part) {
            if (link.child == kMultipliers)
                return std::int64_t{tiling.operand(link.operand).wordsPerStep};
            return volumeOf(tile) - (part ? volumeOf(*part) : 0);
        };
        move.words = wordsBeyond(move.kept);
        move.copies.push_back({copyNumber(tiling, link.child, copy), wordsBeyond(kept)});
    } while (tiling.advance(copy, tiling.copyLoops(link.child)));
    return moves;
}

/// Remembers which words of the output each end of a link has seen.
class FirstVisits {
public:
    /// Deducts from an output's inward move the words that start from zero and are not loaded.
    void deductFrom(TileMove& move)
    {
        move.words -= visit(m_sent[{move.link.parent, move.parentCopy}], move.tile);
        for (TileMove::Copy& copy : move.copies)
            copy.words =
                move.link.child == kMultipliers
                    ? move.words
                    : copy.words - visit(m_received[{move.link.child, copy.number}], move.tile);
    }

private:
    using Elements = std::set<std::vector<std::int64_t>>;

    static std::int64_t visit(Elements& seen, const Box& tile)
    {
        std::vector<std::int64_t> element(tile.size());
        std::int64_t firsts = 0;
        for (std::int64_t word = volumeOf(tile); word-- > 0;) {
            std::int64_t rest = word;
            for (std::size_t at = 0; at < tile.size(); rest /= tile[at++].size())
                element[at] = tile[at].low + rest % tile[at].size();
            firsts += seen.insert(element).second ? 1 : 0;
        }
        return firsts;
    }

    std::map<std::pair<int, std::int64_t>, Elements> m_sent;
    std::map<std::pair<int, std::int64_t>, Elements> m_received;
};

std::string levelName(const Tiling& tiling, int level)
{
    return level == kMultipliers ? "multipliers" : csvText(tiling.machine().levels[level].name);
}

} // namespace

std::vector<TileMove> movesOn(const Tiling& tiling, const LevelLink& link, Direction direction,
                              const LoopValues& step)
{
    const Operand& operand = tiling.operand(link.operand);
    const bool isIn = direction == Direction::In;
    if (isIn ? operand.isOutput() && !operand.accumulates : !operand.isOutput())
        return {};
    const LoopSet within = tiling.temporal() & ~tiling.timeLoops(link.child, link.operand);
    LoopValues other = step;
    if (isIn ? tiling.retreat(other, within) : tiling.advance(other, within))
        return {};
    std::vector<TileMove> moves = gatherMoves(tiling, link, direction, step);
    std::erase_if(moves, [](const TileMove& move) { return move.words == 0; });
    return moves;
}

bool startsFromZero(const Tiling& tiling, const LevelLink& link, const LoopValues& step)
{
    const LoopSet summing =
        tiling.timeLoops(link.child, link.operand) & ~tiling.loopsMoving(link.operand);
    return tiling.operand(link.operand).isOutput() && restricted(step, summing) == LoopValues{};
}

bool walkTransfers(const Tiling& tiling,
                   const std::function<void(std::int64_t, const TileMove&)>& visit,
                   const Progress& progress)
{
    const auto steps = static_cast<double>(tiling.count(tiling.temporal()));
    const std::vector<LevelLink> links = tiling.mapping().links();
    FirstVisits firstVisits;
    LoopValues values{};
    std::int64_t step = 0;
    do {
        if (!progress.proceed(step / steps))
            return false;
        for (const LevelLink& link : links) {
            for (TileMove& move : movesOn(tiling, link, Direction::In, values)) {
                if (tiling.operand(link.operand).isOutput())
                    firstVisits.deductFrom(move);
                if (move.words > 0 || move.childWords() > 0)
                    visit(step, move);
            }
        }
        for (const auto& link : std::views::reverse(links)) {
            for (const TileMove& move : movesOn(tiling, link, Direction::Out, values))
                visit(step, move);
        }
        ++step;
    } while (tiling.advance(values, tiling.temporal()));
    return true;
}

std::int64_t TileMove::childWords() const
{
    std::int64_t sum = 0;
    for (const Copy& copy : copies)
        sum += copy.words;
    return sum;
}

Result<void> writeTransfersCsv(const Tiling& tiling,
                               const std::function<void(std::string_view)>& write,
                               const Progress& progress)
{
    if (tiling.workload().macs() > kMostExportedMacs)
        return badInput(
            {},
            msg("Transfers are listed for at most %1 multiply-adds, and this run has %2.",
                withCommas(kMostExportedMacs), withCommas(tiling.workload().macs())),
            msg("Make the problem smaller. The totals are exact at any size."));
    write("step,array,direction,outer_level,outer_copy,inner_level,inner_copies,tile,outer_words,"
          "inner_words\n");
    const auto writeRow = [&](std::int64_t step, const TileMove& move) {
        std::vector<std::string> copies;
        copies.reserve(move.copies.size());
        for (const TileMove::Copy& copy : move.copies)
            copies.push_back(std::to_string(copy.number));
        const Operand& operand = tiling.operand(move.link.operand);
        write(fmt::format("{},{},{},{},{},{},{},{},{},{}\n", step, operand.name,
                          move.direction == Direction::In ? "in" : "out",
                          levelName(tiling, move.link.parent), move.parentCopy,
                          levelName(tiling, move.link.child), joined(copies, " "),
                          boxText(operand.name, move.tile), move.words, move.childWords()));
    };
    if (!walkTransfers(tiling, writeRow, progress))
        return cancelled();
    return {};
}

} // namespace tilescope::inline model::inline accelerator
