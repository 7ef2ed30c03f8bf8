#include "core/model/cpu/summary/held_lines.h"

#include "core/model/cpu/hierarchy.h"

#include <bit>
#include <ranges>

namespace tilescope::inline model::inline cpu {
namespace {

/// An address in the text. A statement that reads and writes one element has one for both.
struct TextAddress {
    Index address;
    ArrayId array = 0;
    int accessBytes = 0;
    Range arrayBytes;
    bool isOnlyWritten = false;
    bool isPerCore = false;
    std::vector<Index> terms;          ///< Those of the address, without their coefficients.
    std::vector<std::int64_t> strides; ///< For each term, the distance between its values.
};

using TextAddresses = std::unordered_map<const Statement*, std::vector<TextAddress>>;

TextAddress textAddressOf(const Site& site, const SiteAccess& access, const AddressMap& addresses)
{
    const Expr& reference = *access.reference;
    const ArrayPlacement& place = addresses.placementOf(reference.array);
    const auto parallel = std::ranges::find(site.loops, Loop::Mode::Parallel, &Loop::mode);
    TextAddress text{addresses.addressOf(reference),
                     reference.array,
                     sizeBytes(reference.type),
                     {place.baseAddress, place.baseAddress + place.sizeBytes - 1},
                     access.isWrite,
                     access.scopeDepth > parallel - site.loops.begin()};
    for (Index::Term term : text.address.terms()) {
        const auto loop = std::ranges::find(site.loops, term.loop, &Loop::id);
        const bool isEven = term.kind == Index::Term::Kind::Variable && loop != site.loops.end() &&
                            (*loop)->first().isConstant();
        term.coefficient = 1;
        text.terms.push_back(Index::rebuilt(term, term.operands));
        text.strides.push_back(isEven ? std::abs((*loop)->step) : 1);
    }
    return text;
}

TextAddresses textAddressesOf(const SiteTable& sites, const AddressMap& addresses)
{
    TextAddresses all;
    for (const Site& site : sites.all()) {
        std::vector<TextAddress>& own = all[site.statement];
        for (const SiteAccess& access : site.accesses) {
            if (!access.isInMemory)
                continue;
            TextAddress text = textAddressOf(site, access, addresses);
            if (std::ranges::find(own, text.address, &TextAddress::address) == own.end())
                own.push_back(std::move(text));
        }
    }
    return all;
}

/// What one address reaches while its terms run through ranges, independently of each other.
struct AddressBox {
    const TextAddress* text = nullptr;
    int owner = 0;
    Box terms;
};

/// The same as runs of bytes, which repeat at wider strides.
struct ByteLattice {
    std::int64_t firstByte = 0;
    std::int64_t runBytes = 0;
    std::vector<std::pair<std::int64_t, std::int64_t>> repeats; ///< Stride and count, widest last.

    ByteLattice(const AddressBox& box, std::int64_t lineBytes)
        : firstByte(box.text->address.constant()), runBytes(box.text->accessBytes)
    {
        for (std::size_t at = 0; at < box.terms.size(); ++at) {
            const std::int64_t coefficient = box.text->address.terms()[at].coefficient;
            const std::int64_t stride = box.text->strides[at];
            firstByte += coefficient * (coefficient > 0 ? box.terms[at].low : box.terms[at].high);
            if (box.terms[at].size() > stride)
                repeats.emplace_back(std::abs(coefficient) * stride,
                                     ceilDiv(box.terms[at].size(), stride));
        }
        std::ranges::sort(repeats);
        while (!repeats.empty() && repeats.front().first <= std::max(runBytes, lineBytes)) {
            runBytes += repeats.front().first * (repeats.front().second - 1);
            repeats.erase(repeats.begin());
        }
    }

    [[nodiscard]] double lines(std::int64_t lineBytes) const
    {
        auto count = static_cast<double>(ceilDiv(runBytes, lineBytes));
        for (const auto& [stride, times] : repeats)
            count *= static_cast<double>(times);
        return count;
    }
};

/// One cache, which is given the lines of a run from the last to the first.
class BackwardCache {
public:
    /// It gives up after about `effort` lines. Looking up a word counts as `kLookUpEffort` lines.
    BackwardCache(const CacheLevel& level, std::int64_t effort)
        : m_level(level),
          m_waysTaken(level.setCount()),
          m_free(level.lineCount()),
          m_effort(effort),
          m_firstEffort(effort)
    {
    }

    [[nodiscard]] bool hasGivenUp() const { return m_free > 0 && m_effort <= 0; }
    [[nodiscard]] bool isDone() const { return m_free == 0 || m_effort <= 0; }
    /// Small parts often repeat each other's lines, so the rest of the effort is for large ones.
    [[nodiscard]] bool canAffordSmallParts() const { return m_effort > m_firstEffort / 4 * 3; }

    /// Lines that `mayStay` are kept if their sets have room. Others are only noted as seen.
    void add(const HeldBytes& used, bool mayStay = true)
    {
        const Range lines{floorDiv(used.bytes.low, m_level.lineBytes),
                          floorDiv(used.bytes.high, m_level.lineBytes)};
        const std::int64_t sets = m_level.setCount();
        --m_effort;
        for (std::int64_t word = lines.high >> 6; word >= lines.low >> 6 && !isDone(); --word) {
            const Range bits = overlap({lines.low - word * 64, lines.high - word * 64}, {0, 63});
            Word& known = m_words[{used.owner, used.array, word}];
            std::uint64_t fresh = ~std::uint64_t{0} >> (64 - bits.size()) << bits.low & ~known.seen;
            known.seen |= fresh;
            m_effort -= mayStay ? kLookUpEffort + std::popcount(fresh) : 0;
            while (mayStay && fresh != 0) {
                const int bit = 63 - std::countl_zero(fresh);
                fresh ^= std::uint64_t{1} << bit;
                if (int& taken = m_waysTaken[floorMod(word * 64 + bit, sets)];
                    taken < m_level.ways) {
                    ++taken;
                    --m_free;
                    known.held |= std::uint64_t{1} << bit;
                }
            }
        }
    }

    [[nodiscard]] std::vector<HeldBytes> held() const
    {
        std::vector<std::pair<Key, std::uint64_t>> words;
        for (const auto& [key, word] : m_words)
            if (word.held != 0)
                words.emplace_back(key, word.held);
        std::ranges::sort(words, {}, [](const auto& word) { return word.first; });
        std::vector<HeldBytes> runs;
        for (auto [key, bits] : words) {
            while (bits != 0) {
                const int first = std::countr_zero(bits);
                const int count = std::countr_one(bits >> first);
                bits &= bits + (std::uint64_t{1} << first); // the carry clears that run of ones
                const std::int64_t low = (key.word * 64 + first) * m_level.lineBytes;
                const std::int64_t high = low + count * m_level.lineBytes - 1;
                if (!runs.empty() && runs.back().bytes.high + 1 == low &&
                    runs.back().array == key.array && runs.back().owner == key.owner)
                    runs.back().bytes.high = high;
                else
                    runs.push_back({key.array, {low, high}, key.owner});
            }
        }
        return runs;
    }

private:
    static constexpr int kLookUpEffort = 4;

    /// Lines are noted 64 to a word.
    struct Key {
        int owner = 0;
        ArrayId array = 0;
        std::int64_t word = 0;

        auto operator<=>(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const
        {
            return static_cast<std::size_t>(key.word) * 131 + key.owner;
        }
    };
    struct Word {
        std::uint64_t seen = 0;
        std::uint64_t held = 0;
    };

    const CacheLevel& m_level;
    std::unordered_map<Key, Word, KeyHash> m_words;
    std::vector<int> m_waysTaken; ///< By set.
    std::int64_t m_free;
    std::int64_t m_effort;
    std::int64_t m_firstEffort;
};

/// Gives one cache the accesses of its cores, the latest first.
struct BackwardWalk {
    const TextAddresses& addresses;
    const CacheLevel& level;
    BackwardCache& cache;
    int cores = 1;
    std::vector<bool> serves; ///< By core.
    double mostLinesAtOnce = 1;
    int splitsLeft = 0;
    /// The cache has had all the lines of these.
    std::unordered_map<const TextAddress*, std::vector<AddressBox>> given;

    void visit(const RunPart& part)
    {
        if (cache.isDone())
            return;
        std::vector<AddressBox> boxes;
        collect(part.nodes, part.team, boxes);
        double lines = 0;
        for (const AddressBox& box : boxes)
            lines += ByteLattice(box, level.lineBytes).lines(level.lineBytes);
        const bool maySplit = splitsLeft > 0 && cache.canAffordSmallParts();
        if (lines <= mostLinesAtOnce || !maySplit || !split(part)) {
            for (const AddressBox& box : boxes | std::views::reverse) {
                const ByteLattice lattice(box, level.lineBytes);
                give(box, lattice, lattice.repeats.size(), lattice.firstByte);
            }
        }
        for (AddressBox& box : boxes) {
            std::vector<AddressBox>& known = given[box.text];
            std::erase_if(known, [&](const AddressBox& other) { return hides(box, other); });
            known.push_back(std::move(box));
        }
    }

    [[nodiscard]] static bool hides(const AddressBox& outer, const AddressBox& inner)
    {
        return outer.owner == inner.owner && encloses(outer.terms, inner.terms);
    }

    /// Visits the smaller parts that make up this one. False if there are none.
    bool split(const RunPart& part)
    {
        --splitsLeft;
        if (const std::int64_t trips = part.loop ? longestShareOf(*part.loop, part.team) : 1;
            trips > 1) {
            for (const Range half : {Range{trips / 2, trips - 1}, Range{0, trips / 2 - 1}})
                visit({part.nodes, teamRunning(*part.loop, part.team, half), part.loop});
        } else if (part.nodes.size() > 1) {
            for (const Node& node : part.nodes | std::views::reverse)
                visit({{&node, 1}, part.team});
        } else if (const auto* loop = part.nodes.front().as<Loop>()) {
            visit({loop->body, teamInside(*loop, part.team, cores), loop});
        } else if (const auto* branch = part.nodes.front().as<If>()) {
            visit({branch->then, teamTaking(*branch, true, part.team)});
            visit({branch->otherwise, teamTaking(*branch, false, part.team)});
        } else {
            return false;
        }
        return true;
    }

    /// Adds the boxes that the cache has not had yet.
    void collect(std::span<const Node> nodes, CoreTeam team, std::vector<AddressBox>& boxes)
    {
        std::erase_if(team, [&](const CoreRanges& own) { return own.core && !serves[*own.core]; });
        for (const Node& node : nodes.first(team.empty() ? 0 : nodes.size())) {
            if (const auto* loop = node.as<Loop>()) {
                collect(loop->body, teamInside(*loop, team, cores), boxes);
            } else if (const auto* branch = node.as<If>()) {
                collect(branch->then, teamTaking(*branch, true, team), boxes);
                collect(branch->otherwise, teamTaking(*branch, false, team), boxes);
            } else if (const auto* statement = node.as<Statement>()) {
                for (const CoreRanges& own : team)
                    for (const TextAddress& text : addresses.at(statement))
                        addBox(text, own, boxes);
            }
        }
    }

    void addBox(const TextAddress& text, const CoreRanges& own, std::vector<AddressBox>& boxes)
    {
        const int core = own.core.value_or(0);
        if (!serves[core] || (text.isOnlyWritten && !level.allocatesOnWrite))
            return;
        AddressBox box{&text, text.isPerCore ? core : 0};
        for (const Index& term : text.terms)
            box.terms.push_back(rangeOf(term, own.variables));
        if (std::ranges::none_of(given[&text],
                                 [&](const AddressBox& other) { return hides(other, box); }))
            boxes.push_back(std::move(box));
    }

    void give(const AddressBox& box, const ByteLattice& lattice, std::size_t depth,
              std::int64_t firstByte)
    {
        if (depth == 0) {
            // Guards and short last tiles are ignored, so a box may reach past its array.
            const Range bytes =
                overlap({firstByte, firstByte + lattice.runBytes - 1}, box.text->arrayBytes);
            cache.add({box.text->array, bytes.size() > 0 ? bytes : Range{0, -1}, box.owner});
            return;
        }
        const auto [stride, count] = lattice.repeats[depth - 1];
        for (std::int64_t at = count - 1; at >= 0 && !cache.isDone(); --at)
            give(box, lattice, depth - 1, firstByte + at * stride);
    }
};

/// The cores that the nest's parallel loops keep busy.
int busyCoresOf(const Nest& nest, int cores)
{
    const std::vector<Range> ranges = loopRanges(nest);
    std::int64_t most = 1;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.mode == Loop::Mode::Parallel)
            most = std::max(most, mostTrips(loop, ranges));
    });
    return static_cast<int>(std::min<std::int64_t>(most, cores));
}

} // namespace

std::vector<HeldByLevel> heldAfter(const RunStep& step, const SiteTable& sites,
                                   const AddressMap& addresses, const Cpu& cpu)
{
    // The copies of a level share this effort, so that a step takes milliseconds.
    constexpr int kSplits = 600;
    constexpr int kFewestSplits = 96;
    constexpr std::int64_t kSpareLines = 1 << 20;

    const TextAddresses texts = textAddressesOf(sites, addresses);
    const int cores = cpu.cores;
    const int busy = busyCoresOf(sites.nest(), cores);
    std::int64_t dataBytes = 0;
    for (ArrayId array = 0; array < std::ssize(sites.nest().arrays); ++array)
        dataBytes += addresses.placementOf(array).sizeBytes;

    std::vector<HeldByLevel> levels;
    std::vector<std::vector<HeldBytes>> inner(busy); // by core: what its previous level holds
    for (const CacheLevel& level : cpu.levels) {
        const int copies = copiesAt(cpu, levels.size());
        const auto copyOf = [&](int core) { return core * copies / cores; };
        HeldByLevel& all = levels.emplace_back(HeldByLevel{copyOf(busy - 1) + 1});
        for (int copy = 0; copy < all.copies; ++copy) {
            BackwardCache cache(level, kSpareLines / all.copies + 8 * level.lineCount());
            BackwardWalk walk{texts, level, cache, cores, std::vector<bool>(cores)};
            walk.mostLinesAtOnce =
                static_cast<double>(std::min(level.sizeBytes / 16, dataBytes / 128)) /
                static_cast<double>(level.lineBytes);
            walk.splitsLeft = std::max(kFewestSplits, kSplits / all.copies);
            for (int core = 0; core < busy; ++core) {
                walk.serves[core] = copyOf(core) == copy;
                if (walk.serves[core] && level.isExclusive)
                    for (const HeldBytes& run : inner[core])
                        cache.add(run, false);
            }
            walk.visit(step.part);
            for (const RunPart& part : step.earlier | std::views::reverse)
                walk.visit(part);
            all.isComplete = all.isComplete && !cache.hasGivenUp();
            const std::vector<HeldBytes> runs = cache.held();
            all.runs.insert(all.runs.end(), runs.begin(), runs.end());
            for (int core = 0; core < busy && &level != &cpu.levels.back(); ++core)
                if (walk.serves[core])
                    inner[core] = runs;
        }
    }
    return levels;
}

} // namespace tilescope::inline model::inline cpu
