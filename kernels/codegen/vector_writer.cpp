#include "kernels/codegen/vector_writer.h"

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "core/ir/walk.h"
#include "kernels/codegen/helpers.h"
#include "kernels/codegen/lowering.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline codegen {
namespace {

constexpr std::int64_t kMostVectorizedElements = 1024;
constexpr int kFewestDotLanes = 4;

/// The size of the widest type in the expression. Subscripts are not vectorized, so do not count.
int widestBytes(const Expr& expr)
{
    int bytes =
        expr.kind == Expr::Kind::Index && expr.index.isConstant() ? 1 : sizeBytes(expr.type);
    if (expr.kind != Expr::Kind::Reference)
        for (const Expr& operand : expr.operands)
            bytes = std::max(bytes, widestBytes(operand));
    return bytes;
}

int lanesWithin(int lanes, std::int64_t trips)
{
    return static_cast<int>(std::min<std::uint64_t>(lanes, std::bit_floor<std::uint64_t>(trips)));
}

/// C has no vectors of `bool`, and none that computes with halves as the program does.
bool hasVectors(ScalarType type)
{
    return type != ScalarType::F16 && type != ScalarType::Bool;
}

} // namespace

int VectorWriter::lanesFor(const Loop& loop) const
{
    int bytes = 1;
    forEach<Statement>(loop.body, [&](const Statement& statement) {
        bytes =
            std::max({bytes, widestBytes(statement.target), widestBytes(storedValue(statement))});
    });
    bool fits = true;
    forEach<Declare>(loop.body, [&](const Declare& declare) {
        const Array& array = nest().arrays[declare.array];
        fits = fits && array.fields.empty() && hasVectors(array.type) &&
               array.elementCount() <= kMostVectorizedElements;
    });
    return fits ? lanesWithin(style().vectorBytes / bytes, mostTrips(loop, ranges())) : 1;
}

void VectorWriter::write(const Loop& loop)
{
    if (m_lanes >= kFewestDotLanes && m_loop->isTensor && loop.upper == Index(DotProduct::kDepth)) {
        if (const auto dot = dotProductAt(nest(), *m_loop); dot && writeDotProduct(*dot))
            return;
    }
    const int lanes = loop.mode == Loop::Mode::Vector && !m_loop ? lanesFor(loop) : 1;
    if (lanes <= 1) {
        CodeWriter::write(loop);
        return;
    }
    m_loop = &loop;
    if (loop.lower.isConstant() && loop.upper.isConstant())
        writeKnownTrips(loop, lanes);
    else
        writeUnknownTrips(loop, lanes);
    m_loop = nullptr;
}

/// Whole vectors, then ever narrower ones for what is left.
void VectorWriter::writeKnownTrips(const Loop& loop, int lanes)
{
    std::int64_t first = loop.first().constant();
    for (std::int64_t left = loop.tripCount({}); left > 0; left %= lanes) {
        lanes = lanesWithin(lanes, left);
        const std::int64_t end = first + (left - left % lanes) * loop.step;
        const Loop part{.id = loop.id,
                        .lower = loop.step > 0 ? first : end + 1,
                        .upper = loop.step > 0 ? end : first + 1,
                        .step = loop.step * lanes};
        unrollMark(loop, left / lanes);
        const Braces braces(*this, heading(part));
        writeLanes(loop, lanes);
        first = end;
    }
}

/// Whole vectors, then narrow ones, then single iterations.
void VectorWriter::writeUnknownTrips(const Loop& loop, int lanes)
{
    const std::string& name = printer().loopName(loop.id);
    const Braces scope(*this, "");
    line(fmt::format("long {} = {};", name, printer().index(loop.first())));
    for (const int width : lanes >= 8 ? std::vector{lanes, lanes / 4, 1} : std::vector{lanes, 1}) {
        const Index lastLane = Index::variable(loop.id) + (width - 1) * loop.step;
        if (width == lanes)
            unrollMark(loop, mostTrips(loop, ranges()) / width);
        const Braces braces(*this,
                            fmt::format("for (; {} {} {}; {} += {})", printer().index(lastLane),
                                        loop.step > 0 ? "<" : ">=",
                                        printer().index(loop.step > 0 ? loop.upper : loop.lower),
                                        name, width * loop.step));
        writeLanes(loop, width);
    }
}

void VectorWriter::writeLanes(const Loop& loop, int lanes)
{
    m_lanes = lanes;
    writeBody(loop);
    m_lanes = 1;
    printer().vectorized.clear();
}

bool VectorWriter::writeDotProduct(const DotProduct& dot)
{
    const std::optional<std::string> sums = vectorAt(dot.product.statement->target);
    std::array factors = dot.product.factors;
    if (!sums || !factors[0]->provedInBounds || !factors[1]->provedInBounds)
        return false;
    if (isUnsigned(factors[1]->type))
        std::swap(factors[0], factors[1]);
    const std::string type = vectorName(ScalarType::I32, m_lanes);
    const auto bytesOf = [&](const Expr* factor) {
        const std::string first = printer().place(referenceAt(*factor, [&](LoopId id) {
            return id == dot.depth->id ? Index(0) : Index::variable(id);
        }));
        return fmt::format("{}({}, {})", varies(*factor) ? "BYTES_OF_LANES" : "BYTES_FOR_ALL", type,
                           first);
    };
    const auto letter = [](const Expr* factor) { return isUnsigned(factor->type) ? 'U' : 'S'; };
    line(fmt::format("DOT_{}{}({}, {}, {}, {});", letter(factors[0]), letter(factors[1]), type,
                     *sums, bytesOf(factors[0]), bytesOf(factors[1])));
    return true;
}

bool VectorWriter::hasVectorForm(const Node& node) const
{
    // Lanes may leave a loop at different times.
    if (hasJumps({&node, 1}))
        return false;
    if (const auto* loop = node.as<Loop>())
        return !loop->lower.uses(m_loop->id) && !loop->upper.uses(m_loop->id);
    if (const auto* branch = node.as<If>())
        return !varies(branch->condition);
    const auto* statement = node.as<Statement>();
    if (!statement)
        return true;
    // Lanes that write the same element run one by one, unless the loop is forced: then they race.
    const Expr& target = statement->target;
    const bool isOwn =
        printer().vectorized.contains(target.array) ||
        (hasAffineSubscripts(target) && varies(target) && addresses().addressOf(target).isLinear());
    return (isOwn || m_loop->isForced) && !statement->isAtomic &&
           statement->chainedTargets.empty() && hasVectors(target.type);
}

void VectorWriter::write(const Node& node)
{
    if (m_lanes == 1 || hasVectorForm(node)) {
        CodeWriter::write(node);
        return;
    }
    const Braces braces(*this, eachLane());
    const int lanes = std::exchange(m_lanes, 1);
    CodeWriter::write(node);
    m_lanes = lanes;
}

void VectorWriter::write(const Declare& declare)
{
    if (m_lanes == 1) {
        CodeWriter::write(declare);
        return;
    }
    printer().vectorized.insert(declare.array);
    line(printer().declaration(declare.array,
                               vectorName(nest().arrays[declare.array].type, m_lanes)) +
         " = {};");
}

void VectorWriter::write(const Statement& statement)
{
    if (m_lanes == 1) {
        CodeWriter::write(statement);
        return;
    }
    const Expr& target = statement.target;
    const Expr value = storedValue(statement);
    const std::optional<std::string> place = vectorAt(target);
    if (statement.role == Statement::Role::Prefetch) {
        line(eachLane() + " __builtin_prefetch(&" + printer().place(target) + ");");
    } else if (!place) {
        const Braces braces(*this, "");
        line(fmt::format("const {} ts_value = {};", vectorName(target.type, m_lanes),
                         vector(value, target.type)));
        line(fmt::format("{} {} = ts_value[lane];", eachLane(), printer().place(target)));
    } else if (statement.op != Operator::None && value.type == target.type) {
        line(fmt::format("{} {}= {};", *place, symbolOf(statement.op),
                         vector(statement.value, target.type)));
    } else {
        line(fmt::format("{} = {};", *place, vector(value, target.type)));
    }
}

bool VectorWriter::varies(const Expr& expr) const
{
    return anyPart(expr, [this](const Expr& part) {
        return part.index.uses(m_loop->id) ||
               (part.kind == Expr::Kind::Reference && printer().vectorized.contains(part.array));
    });
}

/// Whether the expression is safe to compute in lanes whose condition is false.
bool VectorWriter::isSafeToSpeculate(const Expr& expr) const
{
    return !anyPart(expr, [this](const Expr& part) {
        const bool divides = part.op == Operator::Divide || part.op == Operator::Remainder;
        return (divides && !isFloating(part.type)) ||
               (part.kind == Expr::Kind::Reference && !isAlwaysInside(nest(), part, ranges()));
    });
}

std::string VectorWriter::eachLane() const
{
    return fmt::format("EACH_LANE({}, {}, {})", printer().loopName(m_loop->id), m_lanes,
                       m_loop->step);
}

std::optional<std::string> VectorWriter::vectorAt(const Expr& reference) const
{
    const std::string place = printer().place(reference);
    if (!printer().vectorized.contains(reference.array)) {
        if (!isContiguous(reference, *m_loop))
            return std::nullopt;
        return fmt::format("*({}*)&{}", vectorName(reference.type, m_lanes), place);
    }
    if (std::ranges::any_of(reference.operands, [this](const Expr& at) { return varies(at); }))
        return std::nullopt;
    return place.substr(0, place.rfind("[lane]"));
}

std::string VectorWriter::vector(const Expr& expr, ScalarType type) const
{
    const std::string name = vectorName(type, m_lanes);
    if (!varies(expr))
        return fmt::format("BROADCAST({}, {})", name, printer().operand(expr, type));
    if (expr.type == ScalarType::F16 && type == ScalarType::F32 && m_lanes >= 8 &&
        expr.kind == Expr::Kind::Reference && isContiguous(expr, *m_loop))
        return fmt::format("FROM_HALVES({}, {})", name, printer().place(expr));
    std::optional<std::string> text = hasVectors(expr.type) ? native(expr) : std::nullopt;
    if (!text)
        return fmt::format("GATHER({}, {}, {}, {}, {})", name, printer().loopName(m_loop->id),
                           m_lanes, m_loop->step, printer().operand(expr, expr.type));
    // GCC widens lane by lane, unless each conversion only doubles the width.
    for (const ScalarType between : {ScalarType::I16, ScalarType::I32})
        if (sizeBytes(expr.type) < sizeBytes(between) &&
            sizeBytes(between) < sizeBytes(type) + (isFloating(type) ? 1 : 0))
            text =
                fmt::format("__builtin_convertvector({}, {})", *text, vectorName(between, m_lanes));
    return expr.type == type ? *text : fmt::format("__builtin_convertvector({}, {})", *text, name);
}

/// An operand that does not vary stays scalar: next to a vector, the compiler broadcasts it.
std::string VectorWriter::operand(const Expr& expr, ScalarType type) const
{
    if (!varies(expr))
        return printer().operand(expr, type);
    const std::string text = vector(expr, type);
    const bool isCompound = unconverted(expr).kind == Expr::Kind::Operation ||
                            unconverted(expr).kind == Expr::Kind::Cast;
    return isCompound ? "(" + text + ")" : text;
}

std::optional<std::string> VectorWriter::native(const Expr& expr) const
{
    const std::vector<Expr>& operands = expr.operands;
    const std::string& function = expr.function;
    if (expr.kind == Expr::Kind::Reference)
        return vectorAt(expr);
    if (expr.kind == Expr::Kind::Cast)
        return vector(operands.front(), expr.type);
    if (expr.kind == Expr::Kind::Select)
        return blend(expr);
    const std::string_view macro = function == "min"              ? "LANE_MIN"
                                   : function == "max"            ? "LANE_MAX"
                                   : function.starts_with("fmin") ? "LANE_FMIN"
                                   : function.starts_with("fmax") ? "LANE_FMAX"
                                                                  : "";
    if (!macro.empty())
        return fmt::format("{}({}, {}, {})", macro, vectorName(expr.type, m_lanes),
                           vector(operands.front(), expr.type), vector(operands.back(), expr.type));
    if (expr.op == Operator::Negate || expr.op == Operator::BitNot)
        return fmt::format("{}{}", symbolOf(expr.op), operand(operands.front(), expr.type));
    if (expr.op >= Operator::Add && expr.op <= Operator::BitXor)
        return fmt::format("{} {} {}", operand(operands.front(), expr.type), symbolOf(expr.op),
                           operand(operands.back(), expr.type));
    return std::nullopt;
}

std::optional<std::string> VectorWriter::blend(const Expr& select) const
{
    const Expr &test = select.operands[0], &yes = select.operands[1], &no = select.operands[2];
    if (!isComparison(test.op) || !varies(test) || !isSafeToSpeculate(yes) ||
        !isSafeToSpeculate(no))
        return std::nullopt;
    const ScalarType compared = commonType(test.operands.front().type, test.operands.back().type);
    if (sizeBytes(compared) != sizeBytes(select.type))
        return std::nullopt;
    return fmt::format("BLEND({}, {} {} {}, {}, {})", vectorName(select.type, m_lanes),
                       operand(test.operands.front(), compared), symbolOf(test.op),
                       operand(test.operands.back(), compared), vector(yes, select.type),
                       vector(no, select.type));
}

} // namespace tilescope::inline codegen
