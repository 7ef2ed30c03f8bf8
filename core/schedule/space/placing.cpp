#include "core/schedule/space/placing.h"

#include "core/ir/printer.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace tilescope::inline schedule::inline space {
namespace {

/// Gaps, in units of the distance between neighbouring points.
constexpr double kTileGap = 0.45;
constexpr std::int64_t kWidestGap = 3;
constexpr double kLaneGap = 2;

/// What has become of one drawn loop, around one statement.
struct Axis {
    Index value;
    std::vector<const Loop*> parts; ///< The loops that it is split into, outermost first.
    int key = 0;                    ///< Equal for statements that share it.
    std::size_t depth = 0;
};

/// The depth, in the program as written, of the statement's loop that `loop` derives from. Steps
/// pass a loop's source span on to its parts and copies, so the span identifies it.
std::optional<int> ancestorOf(const Loop& loop, const Site& site, const SlicedStatement& statement,
                              const Nest& original)
{
    const auto own = std::ranges::find(statement.loops, loop.span, &Loop::span);
    if (own != statement.loops.end())
        return own - statement.loops.begin();
    // A fused loop has the source span of the other statement's loop.
    std::size_t otherDepth = 0;
    forEach<Loop>(original.body, [&](const Loop& other) {
        if (other.span == loop.span)
            otherDepth = loopsDownTo(original, other.id).size() - 1;
    });
    const std::vector<Index>& origin = site.statement->origin;
    for (std::size_t turn = 0; turn < origin.size(); ++turn)
        if (const std::size_t depth = (otherDepth + turn) % origin.size();
            origin[depth].uses(loop.id))
            return depth;
    return std::nullopt;
}

Axis axisOf(int drawn, const Site& site, const SlicedStatement& statement, const Nest& original)
{
    const Index& origin = site.statement->origin[drawn];
    Axis axis{.key = -1 - statement.loops[drawn]->id, .depth = site.loops.size()};
    for (const Loop* loop : site.loops) {
        if (ancestorOf(*loop, site, statement, original) == drawn) {
            axis.parts.push_back(loop);
            axis.value =
                axis.value + Index::variable(loop->id) * std::abs(origin.coefficientOf(loop->id));
        }
    }
    // The variable of a collapsed loop appears inside a division or a remainder.
    for (const Index::Term& term : origin.terms())
        if (term.kind != Index::Term::Kind::Variable)
            axis.value = axis.value + Index::rebuilt(term, term.operands);
    for (std::size_t depth = site.loops.size(); depth-- > 0;) {
        const Loop* loop = site.loops[depth];
        if (axis.parts.empty() ? origin.uses(loop->id) : loop == axis.parts.front()) {
            axis.key = loop->id;
            axis.depth = depth;
        }
    }
    return axis;
}

/// The values of the loops that count the axis's tiles, at most `levels` of them.
std::vector<std::int64_t> tileOf(const Axis& axis, const LocatedInstance& instance,
                                 std::size_t levels)
{
    std::vector<std::int64_t> tile;
    for (const Loop* loop : axis.parts)
        if (loop->countsTiles && tile.size() < levels)
            tile.push_back(instance.variables[loop->id]);
    return tile;
}

/// Collects the values on an axis, and spaces them out.
class AxisScaleBuilder {
public:
    void add(const Axis& axis, const LocatedInstance& instance, const Printer& printer)
    {
        if (m_tiles.empty() && axis.key >= 0) {
            m_scale.title = printer.text(axis.value);
            for (const Loop* loop : axis.parts)
                if (loop->mode != Loop::Mode::Serial)
                    m_scale.parallel += (m_scale.parallel.empty() ? "" : ", ") + loop->name;
        }
        m_tiles.emplace(axis.value.evaluate(instance.variables), tileOf(axis, instance, 1));
    }

    [[nodiscard]] IterationSpace::AxisScale finished()
    {
        std::int64_t unit = 0;
        for (const auto& entry : m_tiles)
            unit = std::gcd(unit, entry.first - m_tiles.begin()->first);
        const std::pair<const std::int64_t, std::vector<std::int64_t>>* last = nullptr;
        for (const auto& entry : m_tiles) {
            if (last)
                m_scale.length +=
                    static_cast<double>(std::min((entry.first - last->first) / unit, kWidestGap)) +
                    (entry.second == last->second ? 0 : kTileGap);
            m_scale.places[entry.first] = m_scale.length;
            last = &entry;
        }
        return m_scale;
    }

private:
    IterationSpace::AxisScale m_scale;
    std::map<std::int64_t, std::vector<std::int64_t>> m_tiles; ///< By value.
};

/// Where a statement's instances go.
struct PanelAssignment {
    Axis rows;
    Axis columns;
    int panel = 0;
    int lane = 0; ///< Its position among the statements of its panel.
};

using PanelAssignments = std::map<const Site*, PanelAssignment>;

/// A statement with one drawn loop takes a column beside the nest that shares that loop, or else a
/// row of its own.
PanelAssignments assignPanels(const Nest& original, const Slice& slice,
                              const std::vector<LocatedInstance>& instances)
{
    PanelAssignments assignments;
    std::set<int> rowKeys;
    std::map<const Site*, Axis> singles;
    for (const LocatedInstance& instance : instances) {
        if (assignments.contains(instance.site))
            continue;
        const SlicedStatement& statement = slice.statements[instance.key.first];
        std::vector<Axis> axes;
        axes.reserve(statement.axes.size());
        for (const int drawn : statement.axes)
            axes.push_back(axisOf(drawn, *instance.site, statement, original));
        std::ranges::stable_sort(axes, {}, &Axis::depth);
        const Axis none{.key = -1 - original.loopCount - instance.key.first};
        assignments[instance.site] =
            axes.size() == 2 ? PanelAssignment{axes[0], axes[1]} : PanelAssignment{none, none};
        if (axes.size() == 2)
            rowKeys.insert(axes[0].key);
        else if (axes.size() == 1)
            singles[instance.site] = axes[0];
    }
    for (const auto& [site, axis] : singles) {
        PanelAssignment& assignment = assignments[site];
        if (rowKeys.contains(axis.key)) {
            assignment.rows = axis;
        } else {
            assignment.columns = axis;
            assignment.rows.key = std::numeric_limits<int>::min() / 2 + axis.key;
        }
    }
    return assignments;
}

/// Sites lie in one vector, so the map has them in source order.
void addPanels(IterationSpace& space, PanelAssignments& assignments)
{
    std::map<int, int> bands;
    std::map<std::pair<int, int>, int> panels;
    for (auto& [site, assignment] : assignments) {
        const int band = bands.emplace(assignment.rows.key, bands.size()).first->second;
        assignment.panel =
            panels.emplace(std::pair(band, assignment.columns.key), panels.size()).first->second;
        space.panels.resize(panels.size(), {.band = band});
        std::vector<std::string>& names = space.panels[assignment.panel].statements;
        assignment.lane =
            static_cast<int>(std::ranges::find(names, site->statement->name) - names.begin());
        if (assignment.lane == std::ssize(names))
            names.push_back(site->statement->name);
    }
    space.bands.resize(bands.size());
}

void addAxisScales(IterationSpace& space, const Nest& nest, const PanelAssignments& assignments,
                   const std::vector<LocatedInstance>& instances)
{
    const Printer printer(nest);
    std::vector<AxisScaleBuilder> rows(space.bands.size());
    std::vector<AxisScaleBuilder> columns(space.panels.size());
    for (const LocatedInstance& instance : instances) {
        const PanelAssignment& assignment = assignments.at(instance.site);
        rows[space.panels[assignment.panel].band].add(assignment.rows, instance, printer);
        columns[assignment.panel].add(assignment.columns, instance, printer);
    }
    std::ranges::transform(rows, space.bands.begin(), &AxisScaleBuilder::finished);
    for (std::size_t panel = 0; panel < columns.size(); ++panel)
        space.panels[panel].columns = columns[panel].finished();
}

/// The statements of one panel are stacked if it has a single row. Otherwise they are offset
/// diagonally around each grid position.
void spreadLanes(IterationSpace& space, IterationSpace::Point& point, int lane)
{
    const IterationSpace::Panel& panel = space.panels[point.panel];
    IterationSpace::AxisScale& rows = space.bands[panel.band];
    const int lanes = static_cast<int>(panel.statements.size());
    if (rows.title.empty()) {
        point.y = lane * kLaneGap;
        rows.length = std::max(rows.length, point.y);
    } else if (lanes > 1) {
        const double offset = (lane - (lanes - 1) / 2.0) * 0.72 / lanes;
        point.x += offset;
        point.y += offset;
        space.crowding = std::max(space.crowding, lanes);
    }
}

void addTiles(IterationSpace& space, const PanelAssignments& assignments,
              const std::vector<LocatedInstance>& instances)
{
    constexpr int kLevels = 2;
    using Key = std::tuple<int, std::vector<std::int64_t>, std::vector<std::int64_t>>;
    std::map<Key, IterationSpace::Tile> tiles;
    for (int at = 0; at < space.sliceSize; ++at) {
        const PanelAssignment& assignment = assignments.at(instances[at].site);
        const IterationSpace::Point& point = space.points[at];
        for (int level = 0; level < kLevels; ++level) {
            const Key key(assignment.panel, tileOf(assignment.rows, instances[at], level + 1),
                          tileOf(assignment.columns, instances[at], level + 1));
            if (std::max(std::ssize(std::get<1>(key)), std::ssize(std::get<2>(key))) <= level)
                break;
            const IterationSpace::Tile alone{assignment.panel, level,   point.x,
                                             point.y,          point.x, point.y};
            IterationSpace::Tile& tile = tiles.emplace(key, alone).first->second;
            tile.left = std::min(tile.left, point.x);
            tile.top = std::min(tile.top, point.y);
            tile.right = std::max(tile.right, point.x);
            tile.bottom = std::max(tile.bottom, point.y);
        }
    }
    for (const auto& entry : tiles)
        space.tiles.push_back(entry.second);
    std::ranges::stable_sort(space.tiles, {}, &IterationSpace::Tile::level);
}

} // namespace

void place(IterationSpace& space, const Nest& original, const Nest& nest, const Slice& slice,
           const std::vector<LocatedInstance>& instances)
{
    PanelAssignments assignments = assignPanels(original, slice, instances);
    addPanels(space, assignments);
    addAxisScales(space, nest, assignments, instances);
    for (const LocatedInstance& instance : instances) {
        const PanelAssignment& assignment = assignments.at(instance.site);
        const Statement& statement = *instance.site->statement;
        IterationSpace::Point point{
            .instance = {statement.name, statement.originNames, instance.key.second},
            .statement = instance.key.first,
            .panel = assignment.panel,
            .row = assignment.rows.value.evaluate(instance.variables),
            .column = assignment.columns.value.evaluate(instance.variables)};
        const IterationSpace::Panel& panel = space.panels[assignment.panel];
        point.x = panel.columns.places.at(point.column);
        point.y = space.bands[panel.band].places.at(point.row);
        spreadLanes(space, point, assignment.lane);
        space.points.push_back(std::move(point));
    }
    addTiles(space, assignments, instances);
}

} // namespace tilescope::inline schedule::inline space
